#include "cuda/teams/teams.hpp"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "cuda/path_sums.hpp"
#include "cuda/teams/team_kernels.hpp"
#include "cuda/teams/team_plan.hpp"
#include "device/cuda_check.hpp"
#include "device/static_kernel.hpp"

namespace sigscope::detail::cuda {
namespace {

/// A run of one kernel over all the pairs.
struct TeamPass {
  TeamKernel kernel;
  LiftBlock paths;
  bool gives_values = true;
  double* gradient = nullptr;  ///< Of the columns' paths.
  bool is_mirrored = false;    ///< Each pair is solved both ways round.
};

/// Beyond these, the gram and its chain rule are quicker as matrix products of their own.
int most_channels(const WholePairs& pairs) {
  if (pairs.block.scheme.degree > 0 || pairs.block.scheme.levels > 0) {
    return 48;
  }
  return pairs.has_gradient ? 16 : 24;
}

/// The kernel is symmetric, so X's gradient is that of the columns with the paths swapped.
std::vector<TeamPass> gradient_passes(const TeamKernel& kernel, const WholePairs& pairs) {
  std::vector<TeamPass> passes;
  const bool is_one_group = pairs.gradients.x == pairs.gradients.y;
  if (pairs.gradients.y != nullptr) {
    passes.push_back({kernel, pairs.block.paths, kernel.gives_values, pairs.gradients.y, is_one_group});
  }
  if (pairs.gradients.x != nullptr && !is_one_group) {
    // Swapped paths would round the values differently.
    TeamPass swapped{kernel, pairs.block.paths, false, pairs.gradients.x};
    std::swap(swapped.paths.x, swapped.paths.y);
    passes.push_back(swapped);
  }
  return passes;
}

/// Empty if teams cannot do all that is wanted.
std::vector<TeamPass> passes_for(const WholePairs& pairs) {
  const Block& block = pairs.block;
  std::vector<TeamPass> passes;
  if (pairs.has_gradient) {
    const std::optional<TeamKernel> kernel = gradient_kernel(block);
    if (!kernel) {
      return {};
    }
    passes = gradient_passes(*kernel, pairs);
  }
  if ((block.values != nullptr || pairs.levels.values != nullptr) &&
      std::ranges::none_of(passes, &TeamPass::gives_values)) {
    const std::optional<TeamKernel> kernel = value_kernel(block);
    if (!kernel) {
      return {};
    }
    passes.insert(passes.begin(), {*kernel, block.paths});
  }
  return passes;
}

std::int64_t slopes_per_pair(const TeamPass& pass) {
  return pass.gradient != nullptr
             ? std::int64_t{pass.is_mirrored ? 2 : 1} * pass.paths.channels * pass.paths.y.count
             : 0;
}

/// In even shares, whose own gradients keep to a quarter of the workspace. It is 0 if not even one's would.
int pairs_per_launch(const TeamPass& pass, const WholePairs& pairs) {
  const std::int64_t all = pass.paths.pairs;
  const std::int64_t fitting = pass.gradient != nullptr
                                   ? static_cast<std::int64_t>(pairs.workspace_bytes / 4 / sizeof(double)) /
                                         (slopes_per_pair(pass) + kPathSumWords)
                                   : all;
  return fitting > 0 ? static_cast<int>(divide_up(all, divide_up(all, fitting))) : 0;
}

/// Those from `first`, and then their mirror images if the pass has any.
LiftBlock share_of(const TeamPass& pass, int first, int count) {
  LiftBlock paths = pass.paths;
  paths.pairs = pass.is_mirrored ? 2 * count : count;
  paths.x.path_of_pair += first;
  paths.y.path_of_pair += first;
  return paths;
}

TeamRoom room_for(const Gpu& gpu, const TeamPass& pass, const WholePairs& pairs) {
  const auto slopes = static_cast<std::size_t>(pairs_per_launch(pass, pairs) * slopes_per_pair(pass));
  TeamRoom room{gpu.multiprocessors, 0, gpu.shared_bytes, pairs.workspace_bytes - slopes * sizeof(double)};
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
            &room.warps, reinterpret_cast<const void*>(pass.kernel.function), kWarpLanes, 0),
        "size a launch");
  return room;
}

void launch(Backend& backend, Queue& queue, const TeamKernel& kernel, TeamWork work) {
  const TeamShape& shape = work.shape;
  const Buffer<TeamWord> scratch = backend.allocate<TeamWord>(shape.scratch * shape.warps);
  work.scratch = scratch.get();
  work.ticket = queue.mailboxes(0, 0).ticket;
  void* argument = &work;
  check(cudaLaunchKernel(reinterpret_cast<const void*>(kernel.function), shape.warps, kWarpLanes, &argument,
                         shape.shared * sizeof(TeamWord), queue.stream()),
        "start a kernel");
}

void run_pass(Backend& backend, Queue& queue, const TeamPass& pass, const WholePairs& pairs) {
  const Block& block = pairs.block;
  const TeamRoom room = room_for(queue.gpu(), pass, pairs);
  const int share = pairs_per_launch(pass, pairs);
  backend.begin_phase(pass.gradient != nullptr ? Phase::kBackward : Phase::kForward);
  for (int first = 0; first < block.pairs; first += share) {
    const int count = std::min(share, block.pairs - first);
    const LiftBlock paths = share_of(pass, first, count);
    const std::optional<TeamShape> shape = plan_teams(pass.kernel, paths, room);
    if (!shape) {
      throw std::logic_error("teams were given pairs that do not suit them");
    }
    const Buffer<double> slopes = backend.allocate<double>(count * slopes_per_pair(pass));
    const Buffer<int> column_paths = backend.allocate<int>(slopes ? paths.pairs : 0);
    launch(backend, queue, pass.kernel,
           {.paths = paths,
            .first_mirrored = count,
            .gram_scale = block.gram_scale,
            .rbf_rate = rbf_rate(paths.kernel),
            .shape = *shape,
            .values = pass.gives_values && block.values != nullptr ? block.values + first : nullptr,
            .estimates = block.estimates,
            .highest_level = block.scheme.levels,
            .levels = pairs.levels.from(first, block.scheme),
            .weights = block.weights != nullptr ? block.weights + first : nullptr,
            .slopes = slopes.get(),
            .column_paths = column_paths.get()});
    if (slopes) {
      FeatureRun run = paths.y;
      run.path_of_pair = column_paths.get();
      add_to_paths(backend, queue.stream(), {run, paths.pairs, paths.channels, slopes.get()}, pass.gradient);
    }
  }
}

/// A team takes its strips in turn. With few long pairs, the blocks' sweep is quicker, which overlaps them.
bool fills_card(const Gpu& gpu, const TeamPass& pass, const WholePairs& pairs) {
  constexpr int kMostColumnsOfShortPair = 260;
  const int share = pairs_per_launch(pass, pairs);
  const std::optional<TeamShape> shape =
      share > 0 ? plan_teams(pass.kernel, share_of(pass, 0, share), room_for(gpu, pass, pairs))
                : std::nullopt;
  const bool is_short = pass.paths.y.count <= kMostColumnsOfShortPair;
  return shape && (shape->warps >= 2 * gpu.multiprocessors ||
                   (is_short && share == pass.paths.pairs && shape->warps == shape->tasks));
}

}  // namespace

bool suit_teams(const Gpu& gpu, const WholePairs& pairs) {
  const std::vector<TeamPass> passes = passes_for(pairs);
  return !passes.empty() && pairs.block.paths.channels <= most_channels(pairs) &&
         std::ranges::all_of(passes, [&](const TeamPass& pass) { return fills_card(gpu, pass, pairs); });
}

void solve_in_teams(Backend& backend, Queue& queue, const WholePairs& pairs) {
  for (const TeamPass& pass : passes_for(pairs)) {
    run_pass(backend, queue, pass, pairs);
  }
}

}  // namespace sigscope::detail::cuda
