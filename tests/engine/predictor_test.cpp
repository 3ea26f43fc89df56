// Ridge regression against its definition, regression of paths, and model files.
#include "sigscope/predictor.hpp"

#include <zlib.h>

#include <Eigen/LU>

#include "analysis/learning/ridge.hpp"
#include "sigscope/path_edits.hpp"
#include "sigscope/regress.hpp"
#include "sigscope/sets.hpp"
#include "support/files.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

using Eigen::MatrixXd;

/// Each is labelled with the signed area that it sweeps out from its start, times 1,000 and about 50,000.
PathSet walks_with_areas(unsigned count, unsigned seed) {
  PathSet paths;
  for (unsigned index = 0; index < count; ++index) {
    Path& path = paths.emplace_back(random_walk(10, 2, 1000 * seed + index));
    const MatrixXd points = path.points.rowwise() - path.points.row(0);
    const double area = (points.col(0).head(9).dot(points.col(1).tail(9)) -
                         points.col(1).head(9).dot(points.col(0).tail(9))) /
                        2;
    path.label = QString::number(50'000 + 1000 * area, 'g', 17).toStdString();
    path.name = "walk " + std::to_string(index);
    path.channel_names = {"east", "north"};
  }
  return paths;
}

RegressRequest request_on_device() {
  RegressRequest request;
  request.options = on_device(request.options);
  return request;
}

Predictor small_predictor() {
  return regress(walks_with_areas(12, 1), {}, request_on_device()).predictor;
}

/// Ridge regression among the functions that the first `landmarks` paths span, by its normal equations.
MatrixXd plain_coefficients(const RowMatrix& gram, const MatrixXd& targets, const Members& training,
                            Eigen::Index landmarks, double cost) {
  const MatrixXd across = gram(training, Eigen::seqN(0, landmarks)).array() + 1;
  const MatrixXd among = gram.topLeftCorner(landmarks, landmarks).array() + 1;
  return (across.transpose() * across + among / cost)
      .lu()
      .solve(across.transpose() * targets(training, Eigen::indexing::all));
}

/// With a checksum that matches, as if it had been written so.
std::string file_with(const std::string& body) {
  return R"({"format":"sigscope-model","version":1,"crc32":)" +
         std::to_string(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size())) + "}\n" + body;
}

}  // namespace

class PredictorTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void held_out_predictions_are_those_of_a_fit_without_them() {
    constexpr int kPaths = 150;  // More than one panel.
    const MatrixXd points = 3 * random_walk(kPaths, 6, 1).points;
    const RowMatrix gram = RowMatrix::NullaryExpr(kPaths, kPaths, [&](Eigen::Index row, Eigen::Index column) {
      return std::exp(-(points.row(row) - points.row(column)).norm());
    });
    const MatrixXd targets = random_walk(kPaths, 2, 2).points;
    // Single paths, a few with one more left out, and more than the fewest landmarks.
    std::vector<detail::Holdout> holdouts{{{101, 100, 102, 99}, 3}, {consecutive(103, 47), 47}};
    for (int path = 0; path < 100; ++path) {
      holdouts.push_back({{path}, 1});
    }
    const std::array costs{7.0};
    for (const Eigen::Index landmarks : {kPaths, 140, 20}) {
      const detail::RidgeFit fit =
          landmarks == kPaths ? detail::fit_ridge(gram, {targets, holdouts}, costs, {})
                              : detail::fit_ridge_on_landmarks(gram.leftCols(landmarks),
                                                               gram.topLeftCorner(landmarks, landmarks),
                                                               {targets, holdouts}, costs[0], {});
      const MatrixXd shifted = gram.leftCols(landmarks).array() + 1;
      VERIFY_CLOSE(
          MatrixXd((gram.leftCols(landmarks) * fit.coefficients.topRows(landmarks)).rowwise() +
                   fit.coefficients.row(landmarks)),
          MatrixXd(shifted * plain_coefficients(gram, targets, consecutive(0, kPaths), landmarks, costs[0])),
          1e-6);
      for (const auto& [left_out, judged] : std::span(holdouts).first(6)) {
        Members training = consecutive(0, kPaths);
        std::erase_if(training, [&gone = left_out](int path) { return std::ranges::count(gone, path) > 0; });
        const Members rows(left_out.begin(), left_out.begin() + static_cast<std::ptrdiff_t>(judged));
        VERIFY_CLOSE(MatrixXd(fit.held_out(rows, Eigen::indexing::all)),
                     MatrixXd(shifted(rows, Eigen::indexing::all) *
                              plain_coefficients(gram, targets, training, landmarks, costs[0])),
                     1e-6);
      }
    }
  }

  static void it_learns_a_signed_area() {
    PathSet x = walks_with_areas(200, 1);
    const double hidden = std::stod(std::exchange(x[7].label, ""));
    const PathSet y = walks_with_areas(100, 2);
    const Regression result = regress(x, y, request_on_device());
    const Goodness test = result.test.value_or(Goodness());
    qInfo("R² %.3f", test.r2.value_or(0));
    QVERIFY(test.r2 > 0.9 && result.validation.value_or(Goodness()).r2 > 0.9);
    QVERIFY(std::abs(result.predictions[7] - hidden) < 4 * test.rmse);
    const std::vector<double> targets = targets_of(y);
    const Eigen::ArrayXd labels = Eigen::ArrayXd::Map(targets.data(), 100);
    const Eigen::ArrayXd predicted = predict(result.predictor, y).values.array();
    VERIFY_CLOSE(test.rmse, std::sqrt((predicted - labels).square().mean()), 1e-9);
    VERIFY_CLOSE(test.r2.value_or(0),
                 1 - (predicted - labels).square().sum() / (labels - labels.mean()).square().sum(), 1e-9);
  }

  static void a_prediction_is_the_mean_of_the_kernels_times_the_coefficients() {
    const Predictor predictor = small_predictor();
    const PathSet y = walks_with_areas(3, 2);
    RowMatrix mean = RowMatrix::Zero(3, 12);
    for (const WeightedKernel& kernel : predictor.kernels) {
      mean += kernel.weight *
              solve_gram(y, predictor.landmarks, fit_model(kernel.options, y), {.normalize = true}).values;
    }
    VERIFY_CLOSE(similarities_under(predictor, y, predictor.landmarks), mean, 1e-12);
    VERIFY_CLOSE(
        predict(predictor, y).values,
        RowMatrix((mean * predictor.coefficients.topRows(12)).array() + predictor.coefficients(12, 0)),
        1e-12);
  }

  static void targets_that_are_all_the_same_are_predicted_so() {
    PathSet x = walks_with_areas(6, 1);
    for (Path& path : x) {
      path.label = "0.1";
    }
    const Regression result = regress(x, x, request_on_device());
    QCOMPARE(result.predictions, std::vector(12, 0.1));
    QVERIFY(result.test && result.test->rmse == 0 && !result.test->r2);
  }

  static void faults_in_the_targets_are_named() {
    const auto message = [](const PathSet& x, const PathSet& y = {}) {
      return message_from([&] { regress(x, y, request_on_device()); });
    };
    PathSet x = walks_with_areas(5, 1);
    VERIFY_CONTAINS(message({x[0], x[1]}), "at least 3 training paths with a number for a label, and has 2");
    for (const char* label : {"high", "inf"}) {
      x[3].label = label;
      VERIFY_CONTAINS(message(x), "\"walk 3\" has the label");
      VERIFY_CONTAINS(message(walks_with_areas(5, 1), x), "use classify");
    }
  }

  static void a_saved_model_predicts_the_same_bits() {
    PathSet x = walks_with_areas(12, 1);
    for (Path& path : x) {
      path.times = {0, 1, 2, 3, 5, 8, 13, 21, 34, 55.1};
      path.label = path.points(9, 0) > path.points(0, 0) ? "\"östlich\"\n" : "007";
    }
    ClassifyRequest request = request_on_device();
    request.most_points = 7;
    const Classification learnt = classify(x, x, request);
    const std::string text = model_text(learnt.predictor);
    for (const QString& saved :
         {QString::fromStdString(text), QString::fromStdString(text).replace("\n", "\r\n")}) {
      Predictor predictor = parse_model(saved.toStdString(), "it");
      QCOMPARE(model_text(predictor), text);
      predictor.run_as(request.options);
      VERIFY_CLOSE(predict(predictor, x).values, predict(learnt.predictor, x).values, 0);
      QCOMPARE(classify_with(predictor, {}, x).predictions,
               std::vector(learnt.predictions.begin() + 12, learnt.predictions.end()));
    }
  }

  static void the_first_format_still_opens() {
    const Predictor predictor = parse_model(contents_of(":/model-1.sigmodel").toStdString(), "format 1");
    // The linear kernel's first level, normalised, is the cosine between two paths' displacements.
    const Predictions result = predict(predictor, std::array{path_of({{5, 5}, {7, 1}, {8, 9}})});
    QCOMPARE(predictor.classes.at(result.class_of(0)), "north");
    VERIFY_CLOSE(result.confidence_of(0), 1 / (1 + std::exp(2 * 0.6 - (2 * 0.8 + 0.5))), 1e-12);
  }

  static void the_second_format_opens() {
    const Predictor predictor = parse_model(contents_of(":/model-2.sigmodel").toStdString(), "format 2");
    // Accumulated, that level is the cosine between the sums of the points after the first.
    const Predictions result = predict(predictor, std::array{path_of({{5, 5}, {7, 1}, {5, 4}})});
    QCOMPARE(predictor.classes.at(result.class_of(0)), "east");
    VERIFY_CLOSE(result.confidence_of(0), 1 / (1 + std::exp(2 * 5.0 / 13 + 0.5 - 2 * 12.0 / 13)), 1e-12);
  }

  static void a_model_of_detail_from_the_second_format_predicts_as_it_did() {
    const Predictor predictor =
        parse_model(contents_of(":/model-2-detail.sigmodel").toStdString(), "format 2");
    const Path path{
        Eigen::VectorXd::NullaryExpr(24, [](int point) { return point % 2 * 1.5 + point / 8.0; })};
    const Predictions result = predict(parse_model(model_text(predictor), "saved again"), {&path, 1});
    VERIFY_CLOSE(result.values(0, 0), 0.6083239064410423, 1e-12);
    QVERIFY(result.notes.empty());
    QCOMPARE(predictor.landmarks.front().channel_names, std::vector<std::string>{"level"});
    VERIFY_CLOSE(predictor.best_model().options.static_kernel.sigma, 8.0 / 7, 1e-15);
  }

  static void the_third_format_opens() {
    const QString text = contents_of(":/model-3.sigmodel");
    // Only y has a spectrum, and the second kernel is that of the second format.
    const Predictions result =
        predict(parse_model(text.toStdString(), "format 3"), std::array{path_of({{6, 5}, {6, 1}, {6, 4}})});
    const double east = 2 * 0.25 * 12 / 13;
    const double north = 2 * (0.75 + 0.25 * 5 / 13) + 0.5;
    VERIFY_CLOSE(result.values(0, 1), 1 / (1 + std::exp(east - north)), 1e-12);
    for (const auto& [part, damage, cause] : std::initializer_list<std::array<const char*, 3>>{
             {R"("spectrum","settings")", R"("fine-shapes","settings")",
              "no landmarks for one of its kernels"},
             {R"("spectrum","settings")", R"("colour","settings")", "an aspect that is not known"},
             {R"("aspect":"path")", R"("aspect":"spectrum")", "no kernel of the paths themselves"},
             {"[[0.75,0.0]]", "[[0.75]]", "different numbers of channels"},
             {R"(,{"times":[],"points":[[0.0,0.75]]})", "", "each aspect of every landmark"}}) {
      const std::string damaged = file_with(text.section('\n', 1, 1).replace(part, damage).toStdString());
      VERIFY_CONTAINS(message_from([&] { parse_model(damaged, "it"); }), cause);
    }
  }

  static void blanks_after_the_lines_are_no_damage() {
    const std::string text = model_text(small_predictor());
    QCOMPARE(model_text(parse_model(QString::fromStdString(text).replace("\n", " \t\r\n").toStdString() + " ",
                                    "it")),
             text);
  }

  static void a_damaged_or_newer_file_is_refused() {
    const std::string text = model_text(small_predictor());
    const auto message = [](const std::string& any) {
      return message_from([&] { parse_model(any, "m.sigmodel"); });
    };
    VERIFY_CONTAINS(message("x,y\n1,2\n"), "cannot use m.sigmodel: it is not a SigScope model file");
    VERIFY_CONTAINS(message(""), "not a SigScope model file");
    VERIFY_CONTAINS(message(text.substr(0, text.size() / 2)), "damaged or cut short");
    std::string changed = text;
    changed[changed.find_last_of("12345678")] += 1;
    VERIFY_CONTAINS(message(changed), "damaged or cut short");
    VERIFY_CONTAINS(message(R"({"format":"sigscope-model","version":4})"), "newer SigScope, in format 4");
    const QString body = QString::fromStdString(text).section('\n', 1, 1);
    for (const auto& [part, damage, cause] : std::initializer_list<std::array<const char*, 3>>{
             {"\"cost\"", "\"price\"", "a part is missing"},
             {"\"classes\":[]", R"("classes":["a","b"])", "a coefficient for each landmark and class"},
             {"\"points\":[[", "\"points\":[[1,", "rows differ in length"},
             {"\"auto_sigma\":false", "\"auto_sigma\":true", "still to be fitted"},
             {"\"east\",", "", "channel"}}) {
      VERIFY_CONTAINS(message(file_with(QString(body).replace(part, damage).toStdString())), cause);
    }
  }

  static void channels_are_picked_by_name_and_others_are_refused() {
    const Predictor predictor = small_predictor();
    const Path path = walks_with_areas(1, 2).front();
    const RowMatrix expected = predict(predictor, {&path, 1}).values;
    Path other = path;
    other.points = path.points(Eigen::indexing::all, {1, 1, 0});
    other.channel_names = {"North", "height", "East"};
    VERIFY_CLOSE(predict(predictor, {&other, 1}).values, expected, 0);
    other.channel_names = {"north", "height", "west"};
    const auto message = [&] { return message_from([&] { predict(predictor, {&other, 1}); }); };
    VERIFY_CONTAINS(
        message(),
        "learnt from the channels east, north, but path \"walk 0\" has the channels north, height, west");
    other.channel_names.clear();
    VERIFY_CONTAINS(message(), "has 3 channels");
    other.points = path.points;
    VERIFY_CLOSE(predict(predictor, {&other, 1}).values, expected, 0);
    VERIFY_CONTAINS(QString::fromStdString(
                        predict(predictor, std::array{resampled(path, 50, Spacing::kTime)}).notes.at(0)),
                    "over twice the length");
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::PredictorTest)
#include "predictor_test.moc"
