#include "sigscope/classify.hpp"

#include "sigscope/examples.hpp"
#include "sigscope/path_edits.hpp"
#include "support/files.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

ClassifyRequest request_on_device() {
  ClassifyRequest request;
  request.options = on_device(request.options);
  return request;
}

/// With few points, so that the search is quick.
PathSet shapes(std::size_t first, std::size_t count) {
  const PathSet all = example_set();
  PathSet paths;
  for (const Path& path : std::span(all).subspan(first, count)) {
    paths.push_back(resampled(path, 12, Spacing::kTime));
  }
  return paths;
}

/// One straight line, with a pause before or after it.
PathSet early_and_late(unsigned seed) {
  PathSet paths;
  for (unsigned index = 0; index < 12; ++index) {
    const double end = 1 + 0.05 * ((index / 2 + seed) % 5);
    paths.push_back(path_of({{0}, {index % 2 == 0 ? 0 : end}, {end}}));
    paths.back().label = index % 2 == 0 ? "late" : "early";
  }
  return paths;
}

double accuracy_on(const QString& name, const QString& suffix) {
  const auto read = [&](const char* part) {
    return read_paths(data_file("uea/" + name + part + suffix).toStdString()).paths;
  };
  const double accuracy = classify(read("_TRAIN"), read("_TEST"), request_on_device()).accuracy.value_or(0);
  qInfo("%s: %.1f%%", qPrintable(name), 100 * accuracy);
  return accuracy;
}

}  // namespace

class ClassifyTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void it_learns_shapes_and_predicts_paths_without_labels() {
    PathSet x = shapes(0, 31);
    PathSet y = shapes(40, 20);
    const std::vector<std::string> hidden{std::exchange(x[30].label, ""), std::exchange(y[3].label, "")};
    const Classification result = classify(x, y, request_on_device());
    QVERIFY(result.accuracy >= 0.9 && result.validation_accuracy >= 0.9);
    QCOMPARE((std::vector{result.predictions.at(30), result.predictions.at(34)}), hidden);
    const Confusion confusion = confusion_of(x, y, result);
    QCOMPARE(confusion.counts.sum(), 19.0);
    QCOMPARE(confusion.counts.trace() / 19, result.accuracy.value_or(0));
  }

  static void the_test_set_has_no_say_in_the_settings() {
    const PathSet x = shapes(0, 15);
    PathSet y = shapes(20, 10);
    for (Path& path : y) {
      path.points *= 3;
      path.label = "other";
    }
    const Classification alone = classify(x, {}, request_on_device());
    const Classification result = classify(x, y, request_on_device());
    QVERIFY(frozen(alone.model) == frozen(result.model) && alone.cost == result.cost);
    QVERIFY(!alone.accuracy && result.accuracy == 0);
    VERIFY_CONTAINS(QString::fromStdString(notes_on(x, y).at(0)),
                    "no training path has the test label \"other\"");
  }

  static void it_finds_that_time_matters_with_any_static_kernel() {
    for (const StaticKernelKind kind :
         {StaticKernelKind::kRbf, StaticKernelKind::kLinear, StaticKernelKind::kMatern32}) {
      ClassifyRequest request = request_on_device();
      request.options.static_kernel.kind = kind;
      const Classification result = classify(early_and_late(0), early_and_late(2), request);
      QVERIFY(result.accuracy == 1 && result.model.options.transforms.time);
    }
  }

  static void classes_are_ordered_as_people_would() {
    QCOMPARE(classes_among({"b", "10", "", "9", "a", "-1", "9"}),
             (std::vector<std::string>{"-1", "9", "10", "a", "b"}));
  }

  static void faults_are_named_and_it_can_be_cancelled() {
    const auto message = [](const PathSet& x, const PathSet& y = {}) {
      return message_from([&] { classify(x, y, request_on_device()); });
    };
    VERIFY_CONTAINS(message(random_walks(6, 1)), "no labels");
    VERIFY_CONTAINS(message(PathSet(4, shapes(0, 1).front())), "at least 2 classes");
    VERIFY_CONTAINS(message(shapes(0, 7)), "7 labelled paths are too few to learn 5 classes");
    VERIFY_CONTAINS(message(shapes(0, 10), early_and_late(0)), "X's paths have 2 and Y's have 1");
    QCOMPARE(message_from([] {
               classify(shapes(0, 10), {}, request_on_device(), [](double done) { return done < 0.1; });
             }),
             "cancelled");
  }

  static void it_beats_the_published_accuracies() {
    if (data_file("uea/Libras_TRAIN.arff").isEmpty() || current_device() != Device::kCuda) {
      QSKIP("this needs the public data sets, and takes minutes without a GPU");
    }
    QVERIFY(accuracy_on("JapaneseVowels", ".ts") >= 0.97);
    QVERIFY(accuracy_on("BasicMotions", ".ts") + accuracy_on("Libras", ".arff") +
                accuracy_on("RacketSports", ".ts") + accuracy_on("UWaveGestureLibrary", ".ts") >
            4 * 0.884);
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::ClassifyTest)
#include "classify_test.moc"
