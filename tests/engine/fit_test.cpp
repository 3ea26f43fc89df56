#include "sigscope/fit.hpp"

#include <random>

#include "sigscope/c_models.h"
#include "sigscope/gradient_check.hpp"
#include "sigscope/sets.hpp"
#include "support/files.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

/// A drift and four harmonics in each channel, from the origin.
Path smooth_target(unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<double> normal;
  const Eigen::ArrayXd share = Eigen::ArrayXd::LinSpaced(24, 0, 1);
  Path path{Eigen::MatrixXd(24, 2)};
  for (auto channel : path.points.colwise()) {
    channel = normal(random) * share;
    for (int harmonic = 1; harmonic <= 4; ++harmonic) {
      channel.array() += normal(random) / harmonic * (harmonic * M_PI * share).sin();
    }
  }
  return path;
}

Path straight_line() {
  return {Eigen::VectorXd::LinSpaced(24, 0, 1) * Eigen::RowVector2d(1, -0.3)};
}

/// The farthest that a point is from its own, as a share of the target's diagonal.
double miss_of(const Path& path, const Path& target) {
  return (path.points - target.points).rowwise().norm().maxCoeff() /
         (target.points.colwise().maxCoeff() - target.points.colwise().minCoeff()).norm();
}

FitResult fit_to(const Path& target, FitRequest request = {}, const Path& start = straight_line()) {
  request.options = on_device(request.options);
  return fit_path(start, {&target, 1}, request);
}

}  // namespace

class FitTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void a_line_reaches_smooth_targets() {
    int reached = 0;
    for (unsigned seed = 1; seed <= 20; ++seed) {
      const FitResult result = fit_to(smooth_target(seed));
      QVERIFY(result.ending != FitEnding::kStalled && result.summary.warnings.empty());
      QVERIFY(std::ranges::is_sorted(result.losses, std::greater()) && result.losses.back() >= 0);
      QVERIFY(result.path.points.row(0).isZero(0));
      reached += miss_of(result.path, smooth_target(seed)) < 0.01 ? 1 : 0;
    }
    qInfo() << reached << "of 20 were reached";
    QVERIFY(reached >= 18);
  }

  static void units_and_logarithms_do_not_hinder_it() {
    Path target = smooth_target(1);
    Path start = straight_line();
    for (Path* path : {&target, &start}) {
      path->points = (2 * path->points).array().exp().matrix() * Eigen::Vector2d(1e-3, 1e6).asDiagonal();
    }
    FitRequest request;
    request.options.transforms.log = true;
    const FitResult result = fit_to(target, request, start);
    QVERIFY((result.path.points.array() / target.points.array()).log().abs().maxCoeff() < 0.05);
  }

  static void a_start_pinned_elsewhere_takes_the_shape_and_a_free_one_the_place_too() {
    Path moved = smooth_target(4);
    moved.points.array() += 0.4;
    QVERIFY(miss_of(fit_to(moved).path, smooth_target(4)) < 0.01);
    QVERIFY(miss_of(fit_to(moved, {.pinned = {}}).path, moved) < 0.01);
  }

  static void accumulated_levels_see_the_place_wherever_the_start_is_pinned() {
    Path moved = smooth_target(4);
    moved.points.array() += 0.4;
    FitRequest request{.most_steps = 100};
    request.options.levels = {.highest = 3, .discrete = true, .accumulate = true};
    const Eigen::MatrixXd misses = fit_to(moved, request).path.points - moved.points;
    QVERIFY(misses.bottomRows(23).colwise().mean().norm() < 0.04);
  }

  static void the_time_weight_suits_any_static_kernel_scale_and_units() {
    const auto reaches = [](const std::function<void(Options&)>& change, double unit = 1) {
      FitRequest request;
      change(request.options);
      const auto every_third = [&](const Path& path) {
        return Path{unit * path.points(Eigen::seq(0, Eigen::indexing::last, 3), Eigen::indexing::all)};
      };
      const Path target = every_third(smooth_target(1));
      return miss_of(fit_to(target, request, every_third(straight_line())).path, target) < 1e-4;
    };
    for (const StaticKernelKind kind : kStaticKernelKinds) {
      QVERIFY2(reaches([&](Options& options) { options.static_kernel.kind = kind; }), name_of(kind).data());
    }
    for (const double size : {1e-6, 1e3}) {
      QVERIFY(reaches([&](Options& options) { options.transforms.scale = size; }));
      QVERIFY(reaches([](Options& options) { options.transforms.standardize = false; }, size));
      QVERIFY(reaches(
          [](Options& options) {
            options.transforms.standardize = false;
            options.static_kernel = {.kind = StaticKernelKind::kPolynomial, .power = 6};
          },
          size));
    }
  }

  static void the_command_adapts_the_time_weight_unless_it_is_given() {
    const Folder folder;
    const QStringList fit{"fit", folder.write("start.csv", contents_of(":/inputs/fit-start.csv")),
                          folder.write("target.csv", contents_of(":/inputs/fit-target.csv")), "--device",
                          std::string(name_of(current_device())).c_str()};
    for (const QString options : {"--static poly", "--static poly --scale 0.3", "--static poly --gamma 10",
                                  "--formula exp(dot)", "--scale auto"}) {
      const ProgramRun run = run_cli(fit + options.split(' '));
      VERIFY_CONTAINS(run.errors, "auto time weight");
      VERIFY_CLOSE(parse_table(run.output.toStdString(), "").paths.at(0).points,
                   path_of({{0, 0}, {0.1, 0.3}, {0.4, 0.5}}).points, 1e-5);
    }
    const ProgramRun given = run_cli(fit + QStringList{"--scale", "2", "--time-weight", "8"});
    QVERIFY(given.status == 0 && !given.errors.contains("time weight"));
  }

  static void pinned_points_stay() {
    const FitResult result = fit_to(smooth_target(2), {.pinned = {5, -1}, .most_steps = 30});
    const Eigen::MatrixXd moves = result.path.points - straight_line().points;
    QVERIFY(moves.row(5).isZero(0) && moves.row(23).isZero(0) && !moves.row(0).isZero(1e-6));
    QVERIFY(result.ending == FitEnding::kOutOfSteps && result.losses.size() == 31);
    VERIFY_CONTAINS(message_from([] { fit_to(smooth_target(2), {.pinned = {24}}); }),
                    "a pinned point must be among the 24");
    const Path point = path_of({{0, 0}});
    QCOMPARE(fit_to(smooth_target(2), {}, point).losses.size(), 1);
    QCOMPARE(fit_to(straight_line()).losses.size(), 1);
  }

  static void a_set_draws_it_to_the_barycentre() {
    PathSet targets(4, smooth_target(3));
    for (unsigned index = 0; index < 4; ++index) {
      targets[index].points += (index % 2 == 0 ? 0.05 : -0.05) * smooth_target(10 + index / 2).points;
    }
    const FitResult result = fit_path(straight_line(), targets, {on_device(fit_options())});
    QVERIFY(result.ending == FitEnding::kConverged);
    const auto loss_of = [&](const Path& path) {
      return solve_gram({&path, 1}, result.model).values(0) -
             2 * solve_gram({&path, 1}, targets, result.model).values.mean() +
             solve_gram(targets, result.model).values.mean();
    };
    VERIFY_CLOSE(result.losses.back(), loss_of(result.path), 1e-8);
    // The mean of the signatures is not the signature of the mean path, but that must come no nearer.
    QVERIFY(result.losses.back() <= loss_of(smooth_target(3)));
    QVERIFY(std::ranges::all_of(targets,
                                [&](const Path& target) { return loss_of(target) > result.losses.back(); }));
  }

  static void a_coarse_solver_is_not_cheated_unnoticed() {
    int warned = 0;
    for (unsigned seed = 1; seed <= 5; ++seed) {
      const Path target = random_walk(5, 2, seed, 2);
      const FitResult result = fit_to(target, {.options = {.order_x = 0, .order_y = 0}, .most_steps = 200},
                                      random_walk(8, 2, seed + 9, 0.5));
      const bool is_warned = std::ranges::any_of(
          result.summary.warnings, [](const Warning& warning) { return warning.remedy.automatic; });
      QVERIFY(result.path.points.allFinite() && result.losses.back() >= 0);
      QVERIFY(is_warned || result.true_loss < 1.2 * result.losses.back() + 1e-5 * result.losses.front());
      QVERIFY(std::ranges::count(result.summary.warnings, WarningKind::kInaccurate, &Warning::kind) <= 1);
      warned += is_warned ? 1 : 0;
    }
    QVERIFY(warned > 0);
  }

  static void each_step_is_reported_and_can_cancel() {
    const Path target = smooth_target(1);
    std::vector<int> steps;
    const FitRequest request{
        .options = on_device(fit_options()),
        .on_step = [&](int step, double, const Path&, const Model&) { steps.push_back(step); }};
    const std::optional<Error> error = error_from(
        [&] { fit_path(straight_line(), {&target, 1}, request, [&](double) { return steps.size() < 4; }); });
    QVERIFY(error && error->kind() == ErrorKind::kCancelled && steps == (std::vector{0, 1, 2, 3}));
  }

  static void the_checker_passes_the_adjoint_and_finds_a_wrong_entry() {
    Path x = random_walk(150, 2, 1);
    Path y = random_walk(9, 2, 2);
    x.points.col(1) *= 1e5;
    y.points.col(1) *= 1e5;
    for (const Precision precision : {Precision::kFloat64, Precision::kFloat32}) {
      const Model model = fit_model(on_device({.transforms = {.standardize = true, .time = true},
                                               .static_kernel = {StaticKernelKind::kRbf, 4},
                                               .precision = precision}),
                                    x, y);
      for (const GradientOf target : {GradientOf::kKernel, GradientOf::kSimilarity}) {
        const GradientCheck check = check_gradient(x, y, model, target);
        QVERIFY2(check.passed() && check.checked == 200 && check.entries == 318, outcome_of(check).c_str());
      }
    }
    const Eigen::VectorXd point = Eigen::VectorXd::LinSpaced(5, 1, 2);
    Eigen::VectorXd gradient = 2 * point;
    gradient[3] *= 1.001;
    const GradientCheck check = check_gradient([](const Eigen::VectorXd& at) { return at.squaredNorm(); },
                                               point, gradient, 1e-4 * point);
    QVERIFY(!check.passed() && check.worst == 3);
    VERIFY_CLOSE(check.finite_difference, 2 * point[3], 1e-9);
  }

  static void the_checkers_progress_never_falls() {
    std::vector<double> shares;
    check_gradient(random_walk(4, 2, 1), random_walk(5, 2, 2), {on_device()}, GradientOf::kKernel,
                   [&](double share) {
                     shares.push_back(share);
                     return true;
                   });
    QVERIFY(shares.back() > 0.9 && std::ranges::is_sorted(shares));
  }

  static void the_checker_is_as_sharp_for_paths_far_apart() {
    const Path y = random_walk(5, 2, 2);
    for (const Eigen::RowVector2d& offset : {Eigen::RowVector2d(1e4, 1e4), {-1e4, 0}, {1e7, 1e7}}) {
      const Path x{random_walk(6, 2, 1).points.rowwise() + offset};
      for (const Options& options :
           {Options(),
            {.transforms = {.scale = 0.3, .time = true}},
            {.transforms = {.standardize = true}},
            {.static_kernel = {StaticKernelKind::kRbf}},
            {.transforms = {.rebase = true}, .static_kernel = {StaticKernelKind::kRbf, 0.5}}}) {
        for (const GradientOf target : {GradientOf::kKernel, GradientOf::kSimilarity}) {
          const GradientCheck check = check_gradient(x, y, fit_model(on_device(options), x, y), target);
          QVERIFY2(check.passed(), outcome_of(check).c_str());
        }
      }
      // The adjoint does not see the slope of a fine staircase, and so is wrong by a ten-thousandth.
      const Options stairs{.transforms = {.rebase = true},
                           .static_kernel = {.kind = StaticKernelKind::kFormula,
                                             .formula = KernelFormula("dot + 1e-19 * floor(1e15 * dot)")}};
      const GradientCheck check = check_gradient(x, y, fit_model(on_device(stairs), x, y));
      QVERIFY2(!check.passed() && check.error > 1e-5, outcome_of(check).c_str());
    }
  }

  static void the_checker_shortens_its_steps_for_a_narrow_kernel() {
    Path x = random_walk(6, 2, 1);
    x.points.row(5).array() += 1e4;
    const Path y = random_walk(5, 2, 2);
    const GradientCheck check =
        check_gradient(x, y, {on_device({.static_kernel = {StaticKernelKind::kRbf}})});
    QVERIFY2(check.passed(), outcome_of(check).c_str());
  }

  static void the_c_function_is_row_major() {
    const RowMatrix x = random_walk(5, 3, 1).points;
    const RowMatrix y = random_walk(8, 3, 2).points;
    const PairResult expected =
        solve_pair({x}, {y}, {on_device({.order_x = 1, .order_y = 2})}, {.gradient = GradientOf::kKernel});
    const int device = current_device() == Device::kCuda ? SIGSCOPE_DEVICE_CUDA : SIGSCOPE_DEVICE_CPU;
    RowMatrix gradient(8, 3);
    double kernel = 0;
    QCOMPARE(
        sigscope_path_kernel(x.data(), 5, y.data(), 8, 3, 1, 2, device, &kernel, nullptr, gradient.data()),
        SIGSCOPE_SUCCESS);
    QCOMPARE(kernel, expected.kernel);
    VERIFY_CLOSE(gradient, expected.gradient_y, 0);
    QCOMPARE(sigscope_path_kernel(nullptr, 5, y.data(), 8, 3, 1, 2, device, &kernel, nullptr, nullptr),
             SIGSCOPE_INVALID_ARGUMENT);
    VERIFY_CONTAINS(sigscope_last_error(), "x is null");
    const RowMatrix huge = 1e100 * x;
    QCOMPARE(sigscope_path_kernel(huge.data(), 5, huge.data(), 5, 3, 0, 0, device, &kernel, nullptr, nullptr),
             SIGSCOPE_FAILURE);
  }

  static void the_commands_fit_and_check() {
    const Folder folder;
    const QStringList files{folder.write("line.csv", csv_of(std::array{straight_line()})),
                            folder.write("target.csv", csv_of(std::array{smooth_target(1)})), "--device",
                            std::string(name_of(current_device())).c_str()};
    const ProgramRun run = run_cli(QStringList{"fit", "--losses", folder.filePath("losses.csv")} + files);
    const FitResult expected = fit_to(smooth_target(1));
    VERIFY_CONTAINS(run.errors, "converged after");
    VERIFY_CLOSE(read_paths(folder.write("fitted.csv", run.output).toStdString()).paths.at(0).points,
                 expected.path.points, 0);
    QCOMPARE(Csv(contents_of(folder.filePath("losses.csv"))).number(3, "loss"), expected.losses[3]);
    QCOMPARE(
        Csv(run_cli(QStringList{"fit", "--pin", "0,last", "--steps", "5"} + files).output).rows.last().last(),
        "-0.3");
    const Csv check(
        run_cli(QStringList{"gradient", "--check", "--static", "rbf", "--order", "1"} + files).output);
    QCOMPARE(check.rows.front().join(','), "worst,adjoint,finite_difference,error,checked,entries");
    QCOMPARE(check.rows.last().last(), "96");
    // The formula jumps between the two points of a difference, as the paths start together.
    const ProgramRun failed =
        run_cli(QStringList{"gradient", "--check", "--formula", "dot > 0 ? 1 + dot : dot"} + files);
    QCOMPARE(failed.status, static_cast<int>(ErrorKind::kNumerical));
    VERIFY_CONTAINS(failed.errors, "the adjoint differs from finite differences");
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::FitTest)
#include "fit_test.moc"
