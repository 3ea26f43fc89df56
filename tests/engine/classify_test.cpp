#include "sigscope/classify.hpp"

#include <numbers>
#include <set>

#include "sigscope/examples.hpp"
#include "sigscope/path_edits.hpp"
#include "sigscope/sets.hpp"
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

/// Walks of 8 points in two classes that overlap, as one drifts by a little.
PathSet drifting_or_not(std::size_t count, unsigned seed) {
  PathSet paths;
  for (unsigned index = 0; index < count; ++index) {
    Path& path = paths.emplace_back(random_walk(8, 1, 100'000 * seed + index));
    path.points.col(0) += Eigen::VectorXd::LinSpaced(8, 0, index % 2 * 1.5);
    path.label = index % 2 == 0 ? "level" : "rising";
  }
  return paths;
}

/// Walks of 240 points with a faint hum, whose period of 3 or 8 steps is the class. Averaging hides both.
PathSet humming(unsigned seed) {
  PathSet paths;
  for (unsigned index = 0; index < 20; ++index) {
    Path& path = paths.emplace_back(random_walk(240, 2, 1000 * seed + index));
    const double period = index % 2 == 0 ? 3 : 8;
    const Eigen::ArrayXd phases =
        index + 2 * std::numbers::pi / period * Eigen::ArrayXd::LinSpaced(240, 0, 239);
    const double step = (path.points.bottomRows(239) - path.points.topRows(239)).cwiseAbs().mean();
    path.points.col(1).array() += 2 * step * phases.sin();
    path.channel_names = {"still", "humming"};
    path.label = index % 2 == 0 ? "high" : "low";
  }
  return paths;
}

std::set<Aspect> aspects_of(const Classification& result) {
  std::set<Aspect> aspects;
  for (const WeightedKernel& kernel : result.predictor.kernels) {
    aspects.insert(kernel.aspect);
  }
  return aspects;
}

ClassifyRequest request_for_ten_points() {
  ClassifyRequest request = request_on_device();
  request.most_points = 10;
  return request;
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
    QCOMPARE(model_text(alone.predictor), model_text(result.predictor));
    QVERIFY(!alone.accuracy && result.accuracy == 0);
    VERIFY_CONTAINS(QString::fromStdString(notes_on(x, y).at(0)),
                    "no training path has the test label \"other\"");
  }

  static void it_finds_that_time_matters_with_any_static_kernel() {
    for (const StaticKernelKind kind :
         {StaticKernelKind::kRbf, StaticKernelKind::kLinear, StaticKernelKind::kMatern32}) {
      ClassifyRequest request = request_on_device();
      request.options.static_kernel.kind = kind;
      QVERIFY(classify(early_and_late(0), early_and_late(2), request).accuracy == 1);
      // These views show a pause too.
      request.searches_increments = request.searches_lags = request.searches_accumulate = false;
      const Classification result = classify(early_and_late(0), early_and_late(2), request);
      QVERIFY(result.accuracy == 1 && result.model.options.transforms.time);
    }
  }

  static void a_view_that_is_given_is_the_only_one() {
    ClassifyRequest request = request_on_device();
    const auto views_of = [&] {
      std::set<std::pair<bool, int>> views;
      for (const WeightedKernel& kernel : classify(drifting_or_not(40, 1), {}, request).predictor.kernels) {
        views.emplace(kernel.options.transforms.increments, kernel.options.transforms.lags);
      }
      return views;
    };
    using Views = std::set<std::pair<bool, int>>;
    QCOMPARE(views_of(), (Views{{false, 1}, {false, 4}, {true, 1}, {true, 4}}));
    request.options.transforms.lags = 2;
    request.searches_increments = false;
    QCOMPARE(views_of(), (Views{{false, 2}}));
    request.options.transforms.increments = true;
    QCOMPARE(views_of(), (Views{{true, 2}}));
  }

  static void accumulated_levels_are_tried_unless_that_is_given() {
    ClassifyRequest request = request_on_device();
    const auto kinds_tried = [&] {
      std::set<bool> kinds;
      for (const WeightedKernel& kernel : classify(drifting_or_not(40, 1), {}, request).predictor.kernels) {
        kinds.insert(kernel.options.levels.accumulate);
      }
      return kinds;
    };
    QCOMPARE(kinds_tried(), (std::set{false, true}));
    request.searches_accumulate = false;
    QCOMPARE(kinds_tried(), std::set{false});
    request.options.levels = {.highest = 2, .accumulate = true};
    QCOMPARE(kinds_tried(), std::set{true});
  }

  static void a_solver_asks_for_the_whole_kernel() {
    ClassifyRequest request = request_on_device();
    QVERIFY(classify(shapes(0, 15), {}, request).model.options.levels == usual_levels());
    request.options.solver = Solver::kAuto;
    const Classification whole = classify(shapes(0, 25), shapes(30, 10), request);
    QVERIFY(!whole.model.options.levels.highest && whole.accuracy >= 0.9);
  }

  static void confidences_are_as_high_as_the_share_that_is_right() {
    const PathSet y = drifting_or_not(2000, 2);
    const Classification result = classify(drifting_or_not(300, 1), y, request_on_device());
    std::array<double, 2> paths{};
    std::array<double, 2> excess{};
    for (std::size_t path = 0; path < y.size(); ++path) {
      const double confidence = result.confidences.at(300 + path);
      const std::size_t half = confidence > 0.8 ? 1 : 0;
      ++paths.at(half);
      excess.at(half) += confidence - (result.predictions[300 + path] == y[path].label ? 1 : 0);
    }
    QVERIFY(std::ranges::min(paths) > 400);
    QVERIFY(std::abs(excess[0] / paths[0]) < 0.06 && std::abs(excess[1] / paths[1]) < 0.06);
  }

  static void a_large_set_is_learnt_through_landmarks() {
    ClassifyRequest request = request_on_device();
    request.searches_increments = request.searches_lags = request.searches_time = request.searches_basepoint =
        request.searches_width = false;
    const PathSet y = drifting_or_not(1000, 2);
    const Classification large = classify(drifting_or_not(3000, 1), y, request);
    QCOMPARE(large.predictor.landmarks.size(), 2500);
    QVERIFY(large.accuracy > classify(drifting_or_not(300, 1), y, request).accuracy.value_or(1) - 0.01);
    QVERIFY(std::abs(large.validation_accuracy - large.accuracy.value_or(0)) < 0.04);
  }

  static void paths_of_any_lengths_are_learnt_together() {
    PathSet x;
    for (std::size_t index = 0; const Path& path : shapes(0, 40)) {
      x.push_back(resampled(path, std::array{9, 30, 400}.at(index++ % 3), Spacing::kTime));
    }
    ClassifyRequest request = request_on_device();
    request.most_points = 20;
    x.front() = x.front().slice(0, 1);
    const Classification result = classify(std::span(x).first(30), std::span(x).last(10), request);
    QVERIFY(result.accuracy >= 0.9);
    QCOMPARE(std::ranges::max(result.predictor.landmarks, {}, &Path::length).length(), 20);
  }

  static void detail_that_averaging_hides_is_learnt_and_saved() {
    const PathSet x = humming(1);
    PathSet y = humming(2);
    const Classification result = classify(x, y, request_for_ten_points());
    QVERIFY(result.predictor.compares(Aspect::kDetail) && result.accuracy >= 0.95);
    QCOMPARE(solve_gram(y, result.model).values.rows(), 20);

    Predictor saved = parse_model(model_text(result.predictor), "it");
    saved.run_as(on_device({}));
    QCOMPARE(saved.path_options(), result.predictor.path_options());
    const RowMatrix probabilities = predict(result.predictor, y).values;
    for (Path& path : y) {
      path.points.rowwise().reverseInPlace();
      std::ranges::reverse(path.channel_names);
    }
    VERIFY_CLOSE(predict(saved, y).values, probabilities, 0);
    QCOMPARE(classify(x, y, request_for_ten_points()).predictions, result.predictions);
    VERIFY_CONTAINS(message_from([&] { predict(saved, PathSet{random_walk(240, 8, 1)}); }),
                    "learnt from the channels still, humming, but");
  }

  static void detail_is_the_strength_of_each_octave() {
    const Predictor predictor = classify(humming(1), {}, request_for_ten_points()).predictor;
    Path zigzag{Eigen::MatrixXd::Constant(100, 2, 7), {}, false, {"still", "humming"}};
    zigzag.points(Eigen::seqN(0, 50, 2), 1).array() += 8;
    const Path seen = as_seen_by(predictor, zigzag, Aspect::kDetail);
    QCOMPARE(seen.length(), 5);
    QCOMPARE(seen.channel_names.at(3), "humming detail 1");
    VERIFY_CLOSE(RowMatrix(seen.points.bottomRows(1)), (RowMatrix{{7, 11, 0, 2, 0, 0, 0, 0}}), 1e-14);
  }

  static void detail_takes_any_units_and_logarithms() {
    const PathSet x = humming(1);
    const Classification plain = classify(x, {}, request_for_ten_points());
    PathSet scaled = x;
    PathSet prices = x;
    PathSet new_prices = humming(2);
    for (std::size_t path = 0; path < x.size(); ++path) {
      scaled[path].points.col(1) = 1e100 * (x[path].points.col(1).array() + 3);
      prices[path].points = x[path].points.array().exp();
      new_prices[path].points = new_prices[path].points.array().exp();
    }
    const Classification in_units = classify(scaled, {}, request_for_ten_points());
    VERIFY_CLOSE(in_units.predictor.kernels.front().validation_error,
                 plain.predictor.kernels.front().validation_error, 1e-6);
    ClassifyRequest request = request_for_ten_points();
    request.options.transforms.log = true;
    const Classification under_log = classify(prices, new_prices, request);
    QVERIFY(under_log.predictor.compares(Aspect::kDetail) && under_log.accuracy >= 0.95);
  }

  static void other_aspects_give_way_where_they_mislead_or_a_width_is_given() {
    ClassifyRequest request = request_for_ten_points();
    request.searches_width = false;
    QCOMPARE(aspects_of(classify(humming(1), {}, request)), std::set{Aspect::kPath});
    PathSet x = humming(1);
    for (Path& path : x) {
      path.label = path.points.col(0).mean() > 0 ? "above" : "below";
    }
    QVERIFY(classify(x, {}, request_for_ten_points()).predictor.kernels.front().aspect == Aspect::kPath);
  }

  static void quantities_are_sent_to_regress() {
    PathSet x = drifting_or_not(60, 1);
    for (std::size_t path = 0; path < x.size(); ++path) {
      x[path].label = std::to_string(static_cast<double>(path % 31) / 4);
    }
    VERIFY_CONTAINS(message_from([&] { classify(x, {}, request_on_device()); }), "use regress");
    VERIFY_CONTAINS(QString::fromStdString(notes_on(x, x).at(0)), "31 different numbers");
  }

  static void classes_are_ordered_as_people_would() {
    QCOMPARE(classes_among({"b", "10", "", "9", "a", "-1", "9"}),
             (std::vector<std::string>{"-1", "9", "10", "a", "b"}));
  }

  static void spellings_of_a_number_are_one_class() {
    using Labels = std::vector<std::string>;
    QCOMPARE(classes_among({"0.0", "0", "-0", "1e0", "+1", "1.", "1.000000000000000000e+00", ".5", "0.50"}),
             (Labels{"0.0", ".5", "1e0"}));
    QVERIFY(is_same_class("0.1", "1.000000000000000056e-01") && is_same_class("1e17", "100000000000000000"));
    QVERIFY(is_same_class("9007199254740993", "9007199254740993.0"));
    const Labels distinct{"7",
                          "-7",
                          "007",
                          "07",
                          "$7",
                          "700%",
                          "7 up",
                          "1000",
                          "1,000",
                          "9007199254740992",
                          "9007199254740993",
                          "1e999",
                          "2e999",
                          "inf",
                          "Inf",
                          "-",
                          "+"};
    QCOMPARE(classes_among(distinct).size(), distinct.size());

    PathSet x = early_and_late(0);
    PathSet y = early_and_late(2);
    for (std::size_t path = 0; path < x.size(); ++path) {
      x[path].label = std::to_string(path % 2) + (path < 6 ? "" : "e0");
      y[path].label = std::to_string(path % 2) + ".0";
    }
    const Classification result = classify(x, y, request_on_device());
    QVERIFY(result.accuracy == 1 && result.validation_accuracy == 1 && notes_on(x, y).empty());
    const Confusion confusion = confusion_of(x, y, result);
    QCOMPARE(confusion.classes, (Labels{"0", "1"}));
    QCOMPARE(confusion.counts.trace(), 12.0);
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
    if (data_file("uea/Libras_TRAIN.arff").isEmpty()) {
      QSKIP("this needs the public data sets");
    }
    const double vowels = accuracy_on("JapaneseVowels", ".ts");
    QVERIFY(vowels >= 0.97);
    QVERIFY(vowels + accuracy_on("BasicMotions", ".ts") + accuracy_on("Libras", ".arff") +
                accuracy_on("RacketSports", ".ts") + accuracy_on("UWaveGestureLibrary", ".ts") >
            5 * 0.95);
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::ClassifyTest)
#include "classify_test.moc"
