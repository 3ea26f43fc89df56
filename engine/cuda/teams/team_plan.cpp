#include "cuda/teams/team_plan.hpp"

#include <algorithm>

namespace sigscope::detail::cuda {
namespace {

/// Rounded up so that the teams' loads from their windows fall in different banks.
int window_for(int lanes) {
  constexpr int kBanks = 16;
  const int rows = lanes - 1 + kChunkSteps;
  return lanes >= kBanks ? rows : (divide_up(rows, lanes) | 1) * lanes;
}

int resident_warps(int shared_words, const TeamRoom& room) {
  constexpr std::size_t kMostBytes = 48 << 10;
  constexpr std::size_t kReservedBytes = 1 << 10;
  const std::size_t bytes = static_cast<std::size_t>(shared_words) * sizeof(TeamWord);
  return bytes <= kMostBytes
             ? room.multiprocessors *
                   std::min(room.warps, static_cast<int>(room.shared_bytes / (bytes + kReservedBytes)))
             : 0;
}

/// Sets its sizes and warps, with so many of the strip's arrays in shared memory.
TeamShape laid_out(TeamShape shape, int shared_arrays, const TeamKernel& kernel, const TeamRoom& room) {
  const bool is_gradient = kernel.replay_steps > 0;
  const int arrays = is_gradient ? 2 : 1;
  shape.shared_arrays = shared_arrays;
  shape.first_window =
      (kernel.tile + kernel.replay_steps * kernel.memos) * kWarpLanes + arrays * shape.slot_words;
  shape.shared = shape.first_window + shape.windows + shared_arrays * shape.features;
  shape.warps = std::min(shape.tasks, resident_warps(shape.shared, room));
  shape.first_line = std::int64_t{arrays - shared_arrays} * shape.features;
  shape.scratch = shape.first_line + (is_gradient ? shape.strips : 1) * shape.line;
  shape.kept_strips = shape.strips;
  const auto words = static_cast<std::int64_t>(room.scratch_bytes / sizeof(TeamWord));
  if (is_gradient && shape.warps > 0) {
    shape.kept_strips = static_cast<int>(
        std::clamp<std::int64_t>((words / shape.warps - shape.scratch) / shape.checkpoints, 1, shape.strips));
    shape.scratch += shape.kept_strips * shape.checkpoints;
  }
  if (shape.scratch * shape.warps > words) {
    shape.warps = static_cast<int>(words / shape.scratch);
  }
  return shape;
}

TeamShape shape_with(int lanes, const TeamKernel& kernel, const LiftBlock& paths, const TeamRoom& room) {
  const int teams = kWarpLanes / lanes;
  TeamShape shape{
      .lanes = lanes,
      .strips = divide_up(paths.y.count, lanes * kernel.columns),
      .steps = paths.x.count + kernel.extra_rows + lanes - 1,
      .tasks = divide_up(paths.pairs, teams),
      .slot_words = kernel.link,
      .window = window_for(lanes),
      .windows = paths.channels * teams * window_for(lanes),
      .features = paths.channels * kernel.columns * kWarpLanes * kernel.scalar_bytes / int{sizeof(TeamWord)}};
  if (shape.strips > 1) {
    shape.slot_words += kChunkSteps * teams * kernel.link;
    // Whole cache lines, like all else in the scratch.
    shape.line = round_up<std::int64_t>(
        std::int64_t{shape.chunks() * kChunkSteps + lanes - 1} * teams * kernel.link, kWarpLanes);
  }
  if (kernel.replay_steps > 0) {
    shape.checkpoints =
        std::int64_t{shape.chunks() * kChunkSteps / kernel.replay_steps} * kernel.checkpoint * kWarpLanes;
  }
  // Shared memory answers sooner, unless it leaves too few warps.
  constexpr int kEnoughWarps = 8;
  const TeamShape lean = laid_out(shape, 0, kernel, room);
  for (int arrays = kernel.replay_steps > 0 ? 2 : 1; arrays > 0; --arrays) {
    const TeamShape other = laid_out(shape, arrays, kernel, room);
    if (other.warps >= std::min(lean.warps, kEnoughWarps * room.multiprocessors)) {
      return other;
    }
  }
  return lean;
}

/// In steps of a warp that has its scheduler to itself, and never waits.
double duration_of(const TeamShape& shape, const TeamRoom& room) {
  constexpr double kSchedulers = 4;
  constexpr double kWarpsToFillOne = 2;
  constexpr double kStepsToStart = 4;
  constexpr double kShareOfSweep = 0.3;
  constexpr double kCopiesOfOneLane = 0.5;
  const double task = (1 + kCopiesOfOneLane / shape.lanes) *
                      (shape.strips + kShareOfSweep * (shape.strips - shape.kept_strips)) *
                      ((shape.steps + shape.chunks() * kChunkSteps) / 2.0 + kStepsToStart);
  const double rate = std::min(kSchedulers * room.multiprocessors, shape.warps / kWarpsToFillOne);
  // The last tasks leave the card part empty.
  return task * (shape.tasks / rate + 1);
}

}  // namespace

std::optional<TeamShape> plan_teams(const TeamKernel& kernel, const LiftBlock& paths, const TeamRoom& room) {
  std::optional<TeamShape> best;
  for (int lanes = 1; lanes <= kWarpLanes; lanes *= 2) {
    const TeamShape shape = shape_with(lanes, kernel, paths, room);
    if (shape.warps > 0 && (!best || duration_of(shape, room) < duration_of(*best, room))) {
      best = shape;
    }
  }
  // Warps that take task after task would keep a branch's work, such as the check of an order, waiting to the
  // end.
  if (best && kernel.replay_steps == 0 &&
      static_cast<std::size_t>(best->scratch * best->tasks) * sizeof(TeamWord) <= room.scratch_bytes / 3) {
    best->warps = best->tasks;
  }
  return best;
}

}  // namespace sigscope::detail::cuda
