#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "support/files.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

constexpr double kTolerance = 1e-11;

Eigen::MatrixXd matrix_of(const QJsonValue& value) {
  const QJsonArray rows = value.toArray();
  return Eigen::MatrixXd::NullaryExpr(
      rows.size(), rows[0].toArray().size(),
      [&](Eigen::Index row, Eigen::Index column) { return rows[row][column].toDouble(); });
}

Options options_of(const QJsonObject& given) {
  Options options = on_device();
  options.order_x = given["order"][0].toInt();
  options.order_y = given["order"][1].toInt();
  for (const StaticKernelKind kind : kStaticKernelKinds) {
    if (name_of(kind) == given["static"].toString().toStdString()) {
      options.static_kernel.kind = kind;
    }
  }
  options.static_kernel.sigma = given["sigma"].toDouble(1);
  options.transforms = {.scale = given["scale"].toDouble(1),
                        .basepoint = given["basepoint"].toBool(),
                        .lead_lag = given["lead_lag"].toBool(),
                        .time = given["time"].toBool()};
  return options;
}

void add_cases() {
  QTest::addColumn<QJsonObject>("given");
  for (const auto& entry : QJsonDocument::fromJson(contents_of(":/kernels.json")).array()) {
    QTest::newRow(qPrintable(entry.toObject()["name"].toString())) << entry.toObject();
  }
}

}  // namespace

class ReferenceTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void the_series_reaches_each_limit_data() { add_cases(); }
  static void the_series_reaches_each_limit() {
    QFETCH(const QJsonObject, given);
    if (!given.contains("limit")) {
      QSKIP("this case has no limit");
    }
    const Path x{matrix_of(given["x"])};
    const Path y{matrix_of(given["y"])};
    Options options = options_of(given["options"].toObject());
    options.order_x = options.order_y = 0;
    options.solver = Solver::kSeries;
    options.tolerance = kTolerance;
    VERIFY_CLOSE(solve_pair(x, y, fit_model(options, x, y)).kernel, given["limit"].toDouble(), kTolerance);
  }

  static void matches_the_independent_implementation_data() { add_cases(); }
  static void matches_the_independent_implementation() {
    QFETCH(const QJsonObject, given);
    const Path x{matrix_of(given["x"])};
    const Path y{matrix_of(given["y"])};
    const Model model = fit_model(options_of(given["options"].toObject()), x, y);
    const bool normalizes = given["options"]["normalize"].toBool();
    const PairResult result =
        solve_pair(x, y, model, {.gradient = normalizes ? GradientOf::kSimilarity : GradientOf::kKernel});

    QCOMPARE(result.summary.device, current_device());
    VERIFY_CLOSE(normalizes ? require_similarity(result) : result.kernel, given["kernel"].toDouble(),
                 kTolerance);
    VERIFY_CLOSE(result.gradient_x, matrix_of(given["gradient_x"]), kTolerance);
    VERIFY_CLOSE(result.gradient_y, matrix_of(given["gradient_y"]), kTolerance);
    if (given.contains("gram")) {
      VERIFY_CLOSE(gram_matrix(x, y, model), matrix_of(given["gram"]), kTolerance);
      VERIFY_CLOSE(full_grid(x, y, model), matrix_of(given["k_grid"]), kTolerance);
      VERIFY_CLOSE(gram_gradient(x, y, model), matrix_of(given["gradient_gram"]), kTolerance);
    }
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::ReferenceTest)
#include "reference_test.moc"
