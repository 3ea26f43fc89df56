#include <rapidcheck.h>

#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

struct Sample {
  Path x;
  Path y;
  Model model;
};

Sample generate_sample() {
  const int channels = *rc::gen::inRange(1, 5);
  const auto walk = [&] {
    return random_walk(*rc::gen::inRange(1, 50), channels, *rc::gen::arbitrary<unsigned>(), 0.6);
  };
  return {walk(),
          walk(),
          {on_device(
              {.static_kernel = {.kind = *rc::gen::elementOf(kStaticKernelKinds), .sigma = 2, .gamma = 0.3},
               .order_x = *rc::gen::inRange(0, 4),
               .order_y = *rc::gen::inRange(0, 4)})}};
}

bool agree(double first, double second) {
  return std::abs(first - second) <= 1e-12 * std::max(1.0, std::abs(second));
}

}  // namespace

class PropertiesTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void initTestCase() { qputenv("RC_PARAMS", "seed=20 max_success=60"); }

  static void the_kernel_is_symmetric() {
    QVERIFY(rc::check([] {
      const Sample sample = generate_sample();
      Model swapped = sample.model;
      std::swap(swapped.options.order_x, swapped.options.order_y);
      RC_ASSERT(agree(solve_pair(sample.x, sample.y, sample.model).kernel,
                      solve_pair(sample.y, sample.x, swapped).kernel));
    }));
  }

  static void a_repeated_point_changes_nothing() {
    QVERIFY(rc::check([] {
      const Sample sample = generate_sample();
      const auto repeat_one = [](const Path& path) {
        const Eigen::Index point = *rc::gen::inRange<Eigen::Index>(0, path.length());
        Path longer{Eigen::MatrixXd(path.length() + 1, path.channels())};
        longer.points << path.points.topRows(point + 1), path.points.bottomRows(path.length() - point);
        return longer;
      };
      RC_ASSERT(agree(solve_pair(repeat_one(sample.x), repeat_one(sample.y), sample.model).kernel,
                      solve_pair(sample.x, sample.y, sample.model).kernel));
    }));
  }

  static void the_grid_at_knots_holds_the_kernels_of_prefixes() {
    QVERIFY(rc::check([] {
      const Sample sample = generate_sample();
      const Eigen::Index row = *rc::gen::inRange<Eigen::Index>(0, sample.x.length());
      const Eigen::Index column = *rc::gen::inRange<Eigen::Index>(0, sample.y.length());
      const RowMatrix grid = full_grid(sample.x, sample.y, sample.model);
      RC_ASSERT(
          agree(grid(row << sample.model.options.order_x, column << sample.model.options.order_y),
                solve_pair(sample.x.slice(0, row + 1), sample.y.slice(0, column + 1), sample.model).kernel));
    }));
  }

  static void a_path_is_at_no_distance_from_itself() {
    QVERIFY(rc::check([] {
      Sample sample = generate_sample();
      sample.model.options.order_x = sample.model.options.order_y = 2;
      const PairResult result = solve_pair(sample.x, sample.x, sample.model, {.comparison = true});
      RC_ASSERT(agree(require_similarity(result), 1));
      RC_ASSERT(result.comparison.value_or(Comparison()).distance.value_or(1) == 0);
    }));
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::PropertiesTest)
#include "properties_test.moc"
