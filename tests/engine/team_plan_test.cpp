// The shapes that a GPU's teams get on cards of any size, which needs no card.
#include "cuda/teams/team_plan.hpp"

#include <QTest>

namespace sigscope::test {
namespace {

using namespace detail::cuda;

constexpr TeamKernel kValues{.columns = 4, .link = 2};
constexpr TeamKernel kSeriesGradient{
    .columns = 2, .tile = 16, .link = 7, .replay_steps = 4, .checkpoint = 21, .memos = 24};
constexpr TeamRoom kLargeCard{132, 12, 228 << 10, 768 << 20};
constexpr TeamRoom kSmallCard{14, 8, 64 << 10, 40 << 20};

detail::LiftBlock pairs_of(int pairs, int rows, int columns, int channels) {
  return {{}, channels, pairs, {.count = rows}, {.count = columns}};
}

void verify_fits(const TeamKernel& kernel, const detail::LiftBlock& paths, const TeamRoom& room) {
  const TeamShape shape = plan_teams(kernel, paths, room).value_or(TeamShape());
  QVERIFY(shape.warps > 0 && shape.warps <= shape.tasks);
  QVERIFY(shape.tasks * (kWarpLanes / shape.lanes) >= paths.pairs);
  QVERIFY(shape.strips * shape.lanes * kernel.columns >= paths.y.count);
  QVERIFY(shape.kept_strips >= 1 && shape.kept_strips <= shape.strips);
  QVERIFY(shape.window >= shape.lanes - 1 + kChunkSteps);
  QVERIFY(shape.shared * sizeof(TeamWord) <= std::size_t{48} << 10);
  QVERIFY(shape.scratch * shape.warps * sizeof(TeamWord) <= room.scratch_bytes);
}

}  // namespace

class TeamPlanTest : public QObject {
  Q_OBJECT

 private slots:
  static void every_shape_covers_its_pairs_within_the_card() {
    for (const TeamRoom& room : {kLargeCard, kSmallCard}) {
      for (const int pairs : {2, 33, 1000, 1 << 20}) {
        for (const int points : {1, 9, 65, 131, 1000}) {
          for (const int channels : {1, 5, 48}) {
            verify_fits(kValues, pairs_of(pairs, 50, points, channels), room);
            verify_fits(kSeriesGradient, pairs_of(pairs, points, points, channels), room);
          }
        }
      }
    }
  }

  static void short_paths_get_small_teams_and_few_pairs_large_ones() {
    QVERIFY(plan_teams(kValues, pairs_of(1 << 20, 8, 8, 2), kLargeCard).value_or(TeamShape{32}).lanes <= 2);
    QCOMPARE(plan_teams(kValues, pairs_of(500, 256, 256, 2), kLargeCard).value_or(TeamShape()).lanes, 32);
  }

  static void there_is_none_if_one_pairs_checkpoints_would_not_fit() {
    QVERIFY(!plan_teams(kSeriesGradient, pairs_of(1000, 100'000, 64, 2), kSmallCard));
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::TeamPlanTest)
#include "team_plan_test.moc"
