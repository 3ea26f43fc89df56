#include "cuda/teams/team_plan.hpp"

#include <algorithm>
#include <cstdlib>

namespace sigscope::detail::cuda {
namespace {

/// Smaller teams would be too many for their slots to fit in shared memory.
constexpr int kFewestLanesForStrips = 4;

TeamShape shape_with(int lanes, const TeamKernel& kernel, const LiftBlock& paths, const TeamRoom& room) {
  const int teams = kWarpLanes / lanes;
  TeamShape shape{.lanes = lanes,
                  .strips = divide_up(paths.y.count, lanes * kernel.columns),
                  .steps = paths.x.count + kernel.extra_rows + lanes - 1,
                  .tasks = divide_up(paths.pairs, teams)};
  const bool is_gradient = kernel.replay_steps > 0;
  if (shape.strips > 1) {
    shape.slots = kChunkSteps * teams * kernel.link;
    shape.line = std::int64_t{shape.chunks() * kChunkSteps + lanes - 1} * teams * kernel.link;
  }
  shape.shared = least_shared_words(kernel) + (is_gradient ? 2 : 1) * shape.slots;
  shape.warps = std::min(shape.tasks, room.multiprocessors * room.warps);
  shape.scratch = shape.line;
  const auto words = static_cast<std::int64_t>(room.scratch_bytes / sizeof(TeamWord));
  if (is_gradient) {
    shape.checkpoints =
        std::int64_t{divide_up(shape.steps, kernel.replay_steps)} * kernel.checkpoint * kWarpLanes;
    shape.scratch = shape.strips * shape.line + std::int64_t{paths.channels} * kernel.columns * kWarpLanes;
    shape.kept_strips = static_cast<int>(
        std::clamp<std::int64_t>((words / shape.warps - shape.scratch) / shape.checkpoints, 1, shape.strips));
    shape.scratch += shape.kept_strips * shape.checkpoints;
  }
  // Whole cache lines.
  shape.scratch = round_up<std::int64_t>(shape.scratch, kWarpLanes);
  if (shape.scratch * shape.warps > words) {
    shape.warps = static_cast<int>(words / shape.scratch);
  }
  return shape;
}

/// In steps of a warp that has its scheduler to itself, and never waits.
double duration_of(const TeamShape& shape, const TeamRoom& room) {
  constexpr double kSchedulers = 4;
  constexpr double kWarpsToFillOne = 2;
  constexpr double kStepsToStart = 4;
  constexpr double kShareOfSweep = 0.3;
  const double task = (shape.strips + kShareOfSweep * (shape.strips - shape.kept_strips)) *
                      ((shape.steps + shape.chunks() * kChunkSteps) / 2.0 + kStepsToStart);
  const double rate = std::min(kSchedulers * room.multiprocessors, shape.warps / kWarpsToFillOne);
  // The last tasks leave the card part empty.
  return task * (shape.tasks / rate + 1);
}

}  // namespace

int least_shared_words(const TeamKernel& kernel) {
  return (kChunkSteps * kernel.columns + kernel.replay_steps * kernel.memos) * kWarpLanes;
}

std::optional<TeamShape> plan_teams(const TeamKernel& kernel, const LiftBlock& paths, const TeamRoom& room) {
  std::optional<TeamShape> best;
  for (int lanes = 1; lanes <= kWarpLanes; lanes *= 2) {
    if (const char* forced = getenv("TEAM_LANES"); forced && atoi(forced) > 0 && atoi(forced) != lanes) continue;  // TUNING
    TeamShape shape = shape_with(lanes, kernel, paths, room);
    shape.kept_strips = kernel.replay_steps > 0 ? shape.kept_strips : shape.strips;
    if (shape.warps > 0 && (shape.strips == 1 || lanes >= kFewestLanesForStrips) &&
        (!best || duration_of(shape, room) < duration_of(*best, room))) {
      best = shape;
    }
  }
  return best;
}

}  // namespace sigscope::detail::cuda
