#include "cpu/cpu_bundles.hpp"

#include <hwy/aligned_allocator.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "base/cpu_threads.hpp"
#include "cpu/cpu_backend.hpp"
#include "cpu/cpu_discrete_levels.hpp"
#include "cpu/cpu_lifter.hpp"
#include "cpu/cpu_solver.hpp"
#include "cpu/in_order.hpp"

namespace sigscope::detail::cpu {
namespace {

using BundleGradient = std::vector<BandGradient>;

/// A matrix for each pair of a bundle. Its rows are whole cache lines, and its pairs fall in different sets.
BatchView<double> layout_of(const LiftBlock& paths) {
  constexpr std::int64_t kLine = 8;
  const auto row_stride = round_up<std::int64_t>(paths.columns(), kLine);
  return {nullptr, row_stride, (row_stride * paths.rows()) | kLine};
}

std::int64_t doubles_per_thread(const WholePairs& pairs) {
  return layout_of(pairs.block.paths).pair_stride * pairs_in_bundle(pairs.block.scheme) *
         (pairs.has_gradient ? 2 : 1);
}

/// One thread's.
class BundleSolver {
 public:
  explicit BundleSolver(const WholePairs& pairs)
      : pairs_(pairs),
        paths_(pairs.block.paths),
        size_(pairs_in_bundle(pairs.block.scheme)),
        backend_(open({})),
        lifter_(paths_, pairs.gradients),
        memory_(hwy::AllocateAligned<double>(static_cast<std::size_t>(doubles_per_thread(pairs)))),
        grams_(layout_of(paths_)),
        gradients_(grams_) {
    if (!memory_) {
      throw std::bad_alloc();
    }
    // The padding is loaded with the rest, and a denormal there would be slow.
    std::fill_n(memory_.get(), size_ * grams_.pair_stride, 0);
    grams_.data = memory_.get();
    gradients_.data = pairs.has_gradient ? grams_.row(size_, 0) : nullptr;
  }

  void solve(int bundle) {
    const Block block = block_of(bundle);
    for (int lane = 0; lane < block.pairs; ++lane) {
      for (int band = 0; band < bands_in(paths_.rows()); ++band) {
        lifter_.fill_band(bundle * size_ + lane, band, matrix_of(grams_, lane));
      }
    }
    if (block.scheme.levels > 0) {
      sum_discrete_levels(block, pairs_.levels.from(std::int64_t{bundle} * size_, block.scheme));
    } else {
      solve_block(*backend_, block, Sharing::kNone);
    }
  }

  void differentiate(int bundle, BundleGradient& result) {
    solve(bundle);
    const int bands = bands_in(paths_.x.count);
    result.resize(static_cast<std::size_t>(pairs_in(bundle)) * bands);
    for (int task = 0; BandGradient & band : result) {
      const int lane = task / bands;
      lifter_.chain_band(bundle * size_ + lane, task++ % bands, matrix_of(gradients_, lane).read_only(),
                         band);
    }
  }

 private:
  [[nodiscard]] int pairs_in(int bundle) const { return std::min(size_, paths_.pairs - bundle * size_); }
  [[nodiscard]] Panel<double> matrix_of(const BatchView<double>& batch, int lane) const {
    return {batch.row(lane, 0), paths_.rows(), paths_.columns(), batch.row_stride};
  }

  [[nodiscard]] Block block_of(int bundle) const {
    Block block = pairs_.block;
    const auto move_on = [&](auto*& per_pair) { per_pair += per_pair != nullptr ? bundle * size_ : 0; };
    move_on(block.values);
    move_on(block.weights);
    move_on(block.estimates);
    block.pairs = pairs_in(bundle);
    block.gram = {grams_.data, grams_.row_stride, grams_.pair_stride};
    block.gradient.entries = gradients_;
    return block;
  }

  const WholePairs& pairs_;
  const LiftBlock& paths_;
  int size_;
  std::unique_ptr<Backend> backend_;
  Lifter lifter_;
  hwy::AlignedFreeUniquePtr<double[]> memory_;
  BatchView<double> grams_;
  BatchView<double> gradients_;
};

void share_out_bundles(const WholePairs& pairs) {
  const int bundles = divide_up(pairs.block.pairs, pairs_in_bundle(pairs.block.scheme));
  tbb::enumerable_thread_specific<BundleSolver> solvers(std::cref(pairs));
  if (!pairs.has_gradient) {
    tbb::parallel_for(0, bundles, [&](int bundle) { solvers.local().solve(bundle); });
    return;
  }
  add_in_order<BundleGradient>(
      bundles,
      [&](std::int64_t bundle, BundleGradient& result) {
        solvers.local().differentiate(static_cast<int>(bundle), result);
      },
      [&](const BundleGradient& result) {
        for (const BandGradient& band : result) {
          band.add_to(pairs.block.paths, pairs.gradients);
        }
      });
}

}  // namespace

bool suit_bundles(const WholePairs& pairs, int threads) {
  const Block& block = pairs.block;
  const bool has_own_sweep = block.scheme.levels > 0
                                 ? !pairs.has_gradient && sums_discrete_levels(block)
                                 : pairs.has_gradient || !fuses(block.paths.kernel, block.paths.channels);
  if (!has_own_sweep || block.pairs < pairs_in_bundle(block.scheme)) {
    return false;
  }
  const int most = tbb::this_task_arena::max_concurrency();
  const int sharers = threads > 0 ? std::min(threads, most) : most;
  const double per_thread =
      sizeof(double) * static_cast<double>(doubles_per_thread(pairs)) +
      pairs_in_bundle(block.scheme) *
          scratch_bytes(block.scheme, block.rows, block.columns, false, pairs.has_gradient);
  return block.pairs >= sharers * pairs_in_bundle(block.scheme) &&
         sharers * per_thread <= static_cast<double>(pairs.workspace_bytes);
}

void solve_in_bundles(const WholePairs& pairs, int threads) {
  run_on(threads, [&] { share_out_bundles(pairs); });
}

}  // namespace sigscope::detail::cpu
