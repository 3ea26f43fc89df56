// What a learner's kernels compare beside the paths themselves.
#include <complex>
#include <numbers>

#include "sigscope/classify.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

using Eigen::ArrayXd;

/// With one kernel, of that aspect, whose one landmark is a line.
Predictor predictor_of(Aspect aspect, int channels, int most_points) {
  Options options{.static_kernel = {.kind = StaticKernelKind::kRbf, .sigma = 9}, .levels = usual_levels()};
  options.levels.accumulate = options.transforms.basepoint = true;
  const PathSet landmarks{Path{Eigen::MatrixXd::Identity(2, channels)}};
  return {.kernels = {{on_device(options), 1, 0, aspect}},
          .most_points = most_points,
          .landmarks = landmarks,
          .coefficients = Eigen::MatrixXd::Zero(2, 1),
          .other_aspects = {{aspect, landmarks}},
          .left_out = Options()};
}

Path seen_as(Aspect aspect, const Path& path, int most_points = 104) {
  return as_seen_by(predictor_of(aspect, static_cast<int>(path.channels()), most_points), path, aspect);
}

Path series_of(const ArrayXd& values) {
  return {values.matrix()};
}

/// Smooth walks of unequal lengths and sizes with a few small teeth anywhere. The class is the way they lean.
PathSet toothed(unsigned seed) {
  PathSet paths;
  for (unsigned index = 0; index < 24; ++index) {
    const int length = 150 + static_cast<int>(7 * index % 50);
    const ArrayXd walk = random_walk(length, 1, 1000 * seed + index).points;
    ArrayXd values = walk / (walk.tail(length - 1) - walk.head(length - 1)).abs().mean();
    for (unsigned tooth = 0; tooth < 5; ++tooth) {
      const ArrayXd rising = ArrayXd::LinSpaced(4, 3, 12);
      values.segment(tooth * 28 + (seed + 11 * index + 5 * tooth) % 20, 4) +=
          index % 2 == 0 ? rising : rising.reverse().eval();
    }
    paths.push_back(series_of(values * (1 + index % 5) + 10 * (index % 3)));
    paths.back().label = index % 2 == 0 ? "rising" : "falling";
  }
  return paths;
}

ClassifyRequest request_for(int points) {
  ClassifyRequest request;
  request.options = on_device(request.options);
  request.most_points = points;
  return request;
}

}  // namespace

class AspectsTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void a_band_is_the_fourth_root_of_its_mean_power() {
    const Path path = random_walk(29, 2, 1);
    const Path seen = seen_as(Aspect::kSpectrum, path, 4);
    QCOMPARE(seen.channel_names, (std::vector<std::string>{"c1 spectrum", "c2 spectrum"}));
    // Padded to 32 points, it has 16 frequencies above 0.
    const Eigen::MatrixXd centred = path.points.rowwise() - path.points.colwise().mean();
    Eigen::ArrayXXd power = Eigen::ArrayXXd::Zero(4, 2);
    for (int cycles = 1; cycles <= 16; ++cycles) {
      const Eigen::RowVectorXcd wave = Eigen::RowVectorXcd::NullaryExpr(
          29, [&](int point) { return std::polar(1.0, 2 * std::numbers::pi * cycles * point / 32); });
      power.row((cycles - 1) / 4) += (wave * centred).array().abs2() / 29 / 4;
    }
    VERIFY_CLOSE(seen.points, Eigen::MatrixXd(power.sqrt().sqrt()), 1e-13);
  }

  static void a_shape_has_no_level_and_no_size() {
    Path path = series_of(ArrayXd::LinSpaced(11, 0, 10));
    path.times = {0, 1, 3, 4, 5, 6, 7, 8, 9, 10, 20};
    const Path seen = seen_as(Aspect::kMediumShapes, path);
    const ArrayXd ramp = ArrayXd::LinSpaced(9, -4, 4) / (std::sqrt(60.0 / 9) + 0.1 * std::sqrt(10.0));
    VERIFY_CLOSE(seen.points, Eigen::MatrixXd(ramp.transpose().replicate(3, 1)), 1e-14);
    QCOMPARE(seen.times, (std::vector<double>{0, 1, 3}));
    QCOMPARE(seen.channel_names.at(8), "c1 shape 9");
    path.points = 1e200 * (path.points.array() - 3);
    VERIFY_CLOSE(seen_as(Aspect::kMediumShapes, path).points, seen.points, 1e-14);
  }

  static void shapes_come_at_three_scales() {
    // A zigzag that averaging hides, over a slope.
    const Path path = series_of(ArrayXd::NullaryExpr(400, [](int point) { return point % 2 * 50 + point; }));
    const auto rises = [&](Aspect aspect) {
      const Eigen::MatrixXd shapes = seen_as(aspect, path, 40).points;
      return std::pair(shapes.rows(), (shapes.rightCols(8) - shapes.leftCols(8)).minCoeff() > 0);
    };
    QCOMPARE(rises(Aspect::kFineShapes), std::pair(Eigen::Index{40}, false));
    QCOMPARE(rises(Aspect::kMediumShapes), std::pair(Eigen::Index{32}, true));
    QCOMPARE(rises(Aspect::kCoarseShapes), std::pair(Eigen::Index{12}, true));
  }

  static void a_constant_or_a_single_point_has_nothing_in_it() {
    for (const Aspect aspect :
         {Aspect::kSpectrum, Aspect::kCoarseShapes, Aspect::kMediumShapes, Aspect::kFineShapes}) {
      for (const int length : {1, 2, 7, 1000}) {
        const Path seen = seen_as(aspect, series_of(ArrayXd::Constant(length, 0.1)));
        QVERIFY(seen.length() > 0 && (seen.points.array() == 0).all());
      }
    }
  }

  static void under_a_logarithm_they_are_of_the_logarithms() {
    const Path path = random_walk(300, 2, 3);
    const Path prices{path.points.array().exp()};
    for (const Aspect aspect : {Aspect::kSpectrum, Aspect::kFineShapes}) {
      Predictor predictor = predictor_of(aspect, 2, 20);
      predictor.kernels.front().options.transforms.log = true;
      VERIFY_CLOSE(Eigen::MatrixXd(as_seen_by(predictor, prices, aspect).points.array().log()),
                   seen_as(aspect, path, 20).points, 1e-11);
    }
  }

  static void teeth_anywhere_are_learnt_by_their_shapes() {
    const PathSet y = toothed(2);
    const Classification result = classify(toothed(1), y, request_for(52));
    QVERIFY(result.accuracy >= 0.95 && result.predictor.kernels.front().aspect == Aspect::kFineShapes);
    Predictor saved = parse_model(model_text(result.predictor), "it");
    saved.run_as(on_device({}));
    VERIFY_CLOSE(predict(saved, y).values, predict(result.predictor, y).values, 0);
    QCOMPARE(classify_with(saved, {}, y).predictions,
             std::vector(result.predictions.begin() + 24, result.predictions.end()));
  }

  static void a_model_keeps_little_of_a_long_path_and_still_knows_it() {
    const PathSet x = toothed(1);
    Predictor predictor = classify(x, {}, request_for(12)).predictor;
    QVERIFY(predictor.compares(Aspect::kFineShapes));
    QCOMPARE(predictor.landmarks_in(Aspect::kFineShapes).front().length(), 12 * 9);
    // It then predicts the similarity with the first landmark.
    predictor.classes.clear();
    predictor.coefficients = Eigen::VectorXd::Unit(25, 0);
    const RowMatrix similarities = predict(predictor, x).values;
    VERIFY_CLOSE(similarities(0, 0), 1.0, 1e-12);
    VERIFY_CLOSE(similarities, similarities_under(predictor, x, std::span(x).first(1)), 1e-12);
  }

  static void a_steady_clock_beside_the_teeth_changes_nothing_wherever_it_starts() {
    const auto with_clock = [](PathSet paths, double start) {
      for (Path& path : paths) {
        path.points.conservativeResize(Eigen::NoChange, 2);
        path.points.col(1) =
            start + 0.1 * ArrayXd::LinSpaced(path.length(), 1, static_cast<double>(path.length()));
      }
      return paths;
    };
    ClassifyRequest request = request_for(52);
    request.options.transforms.increments = true;
    const Predictor predictor = classify(with_clock(toothed(1), 0), {}, request).predictor;
    QVERIFY(predictor.compares(Aspect::kFineShapes));
    VERIFY_CLOSE(predict(predictor, with_clock(toothed(2), 1e5)).values,
                 predict(predictor, with_clock(toothed(2), 0)).values, 1e-6);
  }

  static void shapes_are_tried_at_level_1_alone_unless_the_levels_are_given() {
    ClassifyRequest request = request_for(52);
    request.options.levels = usual_levels();
    const auto has_level_1_alone = [&] {
      return std::ranges::any_of(
          classify(toothed(1), {}, request).predictor.kernels,
          [](const WeightedKernel& kernel) { return kernel.options.levels.highest == 1; });
    };
    QVERIFY(has_level_1_alone());
    request.searches_levels = false;
    QVERIFY(!has_level_1_alone());
  }

  static void without_accumulated_levels_there_are_no_spectra_or_shapes() {
    ClassifyRequest request = request_for(24);
    request.searches_accumulate = false;
    for (const WeightedKernel& kernel : classify(toothed(1), {}, request).predictor.kernels) {
      QVERIFY(kernel.aspect == Aspect::kPath || kernel.aspect == Aspect::kDetail);
    }
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::AspectsTest)
#include "aspects_test.moc"
