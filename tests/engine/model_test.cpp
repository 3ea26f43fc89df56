// Transforms, the auto choices, and what is said about the traps.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "sigscope/examples.hpp"
#include "sigscope/studies.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

const Options kOrderZero{.order_x = 0, .order_y = 0};

Eigen::MatrixXd after(const Transforms& transforms, const Path& path) {
  return transformed(path, fit_model({transforms}, {&path, 1})).points;
}

PairResult solved(const Path& x, const Path& y, const Options& options = {}) {
  return solve_pair(x, y, fit_model(on_device(options), x, y), {.comparison = true});
}

std::optional<Warning> warning_in(const PairResult& result, WarningKind kind) {
  const auto found = std::ranges::find(result.summary.warnings, kind, &Warning::kind);
  return found != result.summary.warnings.end() ? std::optional(*found) : std::nullopt;
}

Options with(const Remedy& remedy, Options options = {}) {
  options.apply(remedy);
  return options;
}

void verify_remedy_cures(WarningKind kind, const Path& x, const Path& y, const Options& options = {}) {
  const Remedy remedy = warning_in(solved(x, y, options), kind).value_or(Warning{kind, ""}).remedy;
  QVERIFY(!remedy.empty());
  QVERIFY(!warning_in(solved(x, y, with(remedy, options)), kind));
}

/// The 90th percentile of two paths' largest diagonal entries.
double usual_peak(const Path& x, const Path& y, const Model& model) {
  const double first = full_grid(x, x, model).diagonal().maxCoeff();
  const double second = full_grid(y, y, model).diagonal().maxCoeff();
  return 0.9 * std::max(first, second) + 0.1 * std::min(first, second);
}

}  // namespace

class ModelTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void transforms_apply_in_their_order() {
    Path path = path_of({{1}, {std::numbers::e}, {std::exp(3.0)}});
    path.times = {10, 11, 14};
    const Eigen::MatrixXd expected{{0, 0, 0},   {0, 0, 0.5},  {0, 0, 1}, {0, 2, 1.25},
                                   {2, 2, 1.5}, {2, 6, 2.25}, {6, 6, 3}};
    VERIFY_CLOSE(after({true, true, false, 1, 1, false, 2, true, true, true, 3}, path), expected, 1e-15);
    path.times.clear();
    VERIFY_CLOSE(after({.time = true}, path).col(1), Eigen::Vector3d(0, 0.5, 1), 0);
  }

  static void increments_are_the_steps_at_the_times_of_their_ends() {
    Path path = path_of({{1}, {2}, {5}, {4}});
    path.times = {0, 10, 11, 14};
    const Path steps = transformed(path, {{{.increments = true, .time = true}}});
    VERIFY_CLOSE(steps.points, (Eigen::MatrixXd{{1, 0}, {3, 0.25}, {-1, 1}}), 0);
    QCOMPARE(steps.times, (std::vector<double>{10, 11, 14}));
    VERIFY_CLOSE(fit_model({{.increments = true, .standardize = true}}, {&path, 1}).mean[0], 1.0, 1e-15);
    QVERIFY(after({.increments = true}, path_of({{7}})) == Eigen::MatrixXd::Zero(1, 1));
  }

  static void lagged_copies_wait_at_the_first_point_and_are_channels_like_any() {
    const Path path = path_of({{1, 10}, {2, 20}, {5, 50}, {4, 40}});
    const Path lagged = transformed(path, {{{.lags = 2, .lag_step = 2}}});
    VERIFY_CLOSE(lagged.points,
                 (Eigen::MatrixXd{{1, 10, 1, 10}, {2, 20, 1, 10}, {5, 50, 1, 10}, {4, 40, 2, 20}}), 0);
    QCOMPARE(lagged.channel_names.back(), "c2_back2");
    const Transforms rest{.standardize = true, .scale = 0.3, .lead_lag = true};
    Transforms all = rest;
    all.lags = all.lag_step = 2;
    VERIFY_CLOSE(solved(path, path, {all}).kernel, solved(lagged, lagged, {rest}).kernel, 1e-14);
  }

  static void standardizing_pools_the_paths_and_zeroes_a_constant_channel() {
    const Path x = path_of({{1, 0.1}, {3, 0.1}, {5, 0.1}});
    const Path y = path_of({{7, 0.1}});
    const Model model = fit_model({{.standardize = true}}, x, y);
    VERIFY_CLOSE(transformed(y, model).points, Eigen::RowVector2d(3 / std::sqrt(5.0), 0), 1e-15);
  }

  static void rounding_is_not_standardized_into_a_signal() {
    // A clock in tenths, steady growth, and a clock that drifts by a little more than rounding.
    const Eigen::ArrayXd count = Eigen::ArrayXd::LinSpaced(500, 1, 500);
    Path path{Eigen::MatrixXd(500, 3)};
    path.points << 0.1 * count, (0.01 * count).exp(), count + 1e-13 * count.square();
    const auto varying = [&](bool log) {
      const Model model =
          fit_model({{.log = log, .increments = true, .lags = 2, .standardize = true}}, path, path);
      return Eigen::MatrixXd((model.deviation.array() > 0).cast<double>());
    };
    VERIFY_CLOSE(varying(false), path_of({{0, 1, 1, 0, 1, 1}}).points, 0);
    VERIFY_CLOSE(varying(true), path_of({{1, 0, 1, 1, 0, 1}}).points, 0);
  }

  static void bad_paths_and_options_are_refused_by_name() {
    Path x = path_of({{1}, {0}});
    x.name = "prices";
    VERIFY_CONTAINS(message_from([&] { after({.log = true}, x); }), "\"prices\" has 0 at point 1");
    VERIFY_CONTAINS(message_from([&] { solved(x, path_of({{1, 2}})); }), "same number of channels");
    VERIFY_CONTAINS(message_from([&] { solved(x, path_of({{1}, {NAN}})); }), "nan at point 1");
    VERIFY_CONTAINS(message_from([&] { solved(x, Path()); }), "no points");
    VERIFY_CONTAINS(message_from([&] { solved(x, x, {.order_y = -2}); }), "order");
    VERIFY_CONTAINS(message_from([&] { solved(x, x, {.static_kernel = {.sigma = 0}}); }), "sigma");
  }

  static void auto_scale_is_the_largest_step_with_moderate_peaks() {
    for (const double size : {1e-6, 1.0, 3e7}) {
      const Path x = random_walk(100, 3, 1, size);
      const Path y = random_walk(80, 3, 2, size);
      Model model = fit_model(on_device({.auto_scale = true}), x, y);
      double& scale = model.options.transforms.scale;
      QVERIFY(std::abs(std::remainder(4 * std::log2(scale), 1)) < 1e-9);
      QVERIFY(!model.options.auto_scale && model.notes.size() == 1);
      QVERIFY(usual_peak(x, y, model) <= 10);
      scale *= std::exp2(0.25);
      QVERIFY(usual_peak(x, y, model) > 10);
    }
  }

  static void auto_sigma_is_the_smallest_step_with_moderate_peaks() {
    const Path x = random_walk(100, 3, 1, 40);
    const Path y = random_walk(80, 3, 2, 40);
    for (const StaticKernelKind kind : {StaticKernelKind::kRbf, StaticKernelKind::kMatern32}) {
      Model model = fit_model(on_device({.static_kernel = {kind}, .auto_sigma = true}), x, y);
      QVERIFY(usual_peak(x, y, model) <= 10);
      model.options.static_kernel.sigma /= std::exp2(0.25);
      QVERIFY(usual_peak(x, y, model) > 10);
    }
  }

  static void auto_scale_copes_with_paths_that_stand_still() {
    const Path still = path_of({{2, 2}, {2, 2}});
    QCOMPARE(solved(still, still, {.auto_scale = true}).kernel, 1.0);
  }

  static void auto_scale_thins_a_path_that_is_far_longer_than_the_job_is_wide() {
    const Path line{Eigen::VectorXd::LinSpaced(2'000'000, 0, 8)};
    const Path shorter{Eigen::VectorXd::LinSpaced(3, 0, 8)};
    // Its own grid would have 4e12 cells, for each of several scales.
    QCOMPARE(fit_model(on_device({.auto_scale = true}), line, shorter).options.transforms.scale,
             fit_model(on_device({.auto_scale = true}), shorter, shorter).options.transforms.scale);
  }

  static void each_trap_has_a_warning_whose_remedy_cures_it() {
    const Path there_and_back = path_of({{0}, {3}, {0}});
    verify_remedy_cures(WarningKind::kInaccurate, there_and_back, there_and_back, kOrderZero);
    const Path far = path_of({{0}, {7.5}, {0}});
    verify_remedy_cures(WarningKind::kInaccurate, far, far);
    verify_remedy_cures(WarningKind::kOneChannel, random_walk(30, 1, 1), random_walk(30, 1, 2));
    verify_remedy_cures(WarningKind::kNearOne, random_walk(30, 2, 1, 1e-3), random_walk(30, 2, 2, 1e-3));
    verify_remedy_cures(WarningKind::kHuge, random_walk(200, 2, 1, 20), random_walk(200, 2, 1, 20));
    Path lopsided = random_walk(30, 2, 1);
    lopsided.points.col(1) *= 1e-4;
    verify_remedy_cures(WarningKind::kDominantChannel, lopsided, lopsided);
  }

  static void a_stated_error_that_is_large_comes_with_a_remedy() {
    Path jumpy = random_walk(100, 2, 1, 0.3);
    jumpy.points.bottomRows(50).array() += 0.65;
    for (const Options& options : {kOrderZero, Options()}) {
      const Model model{on_device(options)};
      QCOMPARE(errors_of(solve_pair(jumpy, jumpy, model), jumpy, jumpy, model).remedy.automatic,
               options.order_x == 0);
    }
  }

  static void the_order_must_suit_each_path_with_itself_too() {
    const Path coarse = path_of({{0, 0}, {1, 1}});
    const Path fine = random_walk(400, 2, 1, 0.3);
    QVERIFY(!warning_in(solve_pair(coarse, fine, {on_device(kOrderZero)}), WarningKind::kInaccurate));
    QVERIFY(warning_in(solved(coarse, fine, kOrderZero), WarningKind::kInaccurate));
  }

  static void cancellation_is_pointed_out() {
    const Path far = path_of({{0}, {12}, {0}});
    QVERIFY(warning_in(solve_pair(far, far, {on_device({.order_x = 8, .order_y = 8})}),
                       WarningKind::kInaccurate));
  }

  static void a_negative_kernel_is_explained_and_not_shown_as_nan() {
    const Path x = path_of({{0}, {-1}, {2}, {1}});
    const PairResult result = solved(x, path_of({{0}, {1}}), kOrderZero);
    QVERIFY(result.comparison && !result.comparison->similarity && !result.comparison->distance);
    VERIFY_CONTAINS(message_from([&] { require_similarity(result); }), "X with itself came out as -2.55");
    verify_remedy_cures(WarningKind::kNotPositive, x, path_of({{0}, {2}}), kOrderZero);
  }

  static void overflow_comes_with_a_scale_that_works() {
    const Path x = random_walk(100, 2, 1, 1e6);
    const Error error = error_from([&] { solved(x, x); }).value_or(Error(ErrorKind::kBadInput, ""));
    QCOMPARE(error.kind(), ErrorKind::kNumerical);
    VERIFY_CONTAINS(error.what(), "a scale of");
    const double kernel = solved(x, x, with(error.remedy())).kernel;
    QVERIFY(kernel > 1 && kernel < 20);
  }

  static void a_grid_too_large_is_refused_with_the_largest_order_that_fits() {
    const Path x = random_walk(101, 2, 1);
    const Options options = on_device({.order_x = 20, .order_y = 20});
    VERIFY_CONTAINS(message_from([&] { full_grid(x, x, {options}); }),
                    "104857601 x 104857601 nodes needs 88 PB");
    VERIFY_CONTAINS(message_from([&] { require_room_for_grid(x, x, options, 8, 6e6, "here"); }),
                    "the largest order that fits is 3");
  }

  static void the_examples_show_what_they_claim() {
    const std::vector<Example> all = examples();
    QCOMPARE(all.size(), 5U);
    for (const Example& example : all) {
      QVERIFY2(solved(example.x, example.y, example.options).summary.warnings.empty(), example.title.c_str());
    }
    const auto result = [&](std::size_t index) {
      return solved(all[index].x, all[index].y, all[index].options);
    };
    VERIFY_CLOSE(require_similarity(result(2)), 1.0, 1e-4);
    QVERIFY(require_similarity(result(3)) < 0.5);
    VERIFY_CLOSE(result(4).kernel, 1.0, 1e-4);
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::ModelTest)
#include "model_test.moc"
