#include "cpu/cpu_backend.hpp"

#include <fmt/format.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <map>
#include <optional>
#include <utility>

#include "base/cpu_threads.hpp"
#include "base/host_memory.hpp"
#include "cpu/cpu_bundles.hpp"
#include "cpu/cpu_lift.hpp"
#include "cpu/cpu_solver.hpp"
#include "device/arithmetic.hpp"
#include "sigscope/text.hpp"

namespace sigscope::detail::cpu {
namespace {

std::string name_with(int threads) {
  return fmt::format("CPU, {} thread{}", threads, threads == 1 ? "" : "s");
}

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(int threads) : threads_(std::min(threads, tbb::info::default_concurrency())) {}

  [[nodiscard]] Device device() const override { return Device::kCpu; }
  [[nodiscard]] std::string name() const override {
    return name_with(threads_ > 0 ? threads_ : tbb::this_task_arena::max_concurrency());
  }
  [[nodiscard]] Limits limits() const override { return {std::size_t{128} << 20, 0x1p28}; }
  [[nodiscard]] Workers workers() const override { return {.threads = threads_}; }

  std::vector<KeyRun> sort_by_key(const std::uint32_t* keys, int count, int /*bits*/, int* order) override {
    // A counting sort, as few keys are in use.
    std::map<std::uint32_t, int> places;
    for (const std::uint32_t key : std::span(keys, static_cast<std::size_t>(count))) {
      ++places[key];
    }
    std::vector<KeyRun> runs;
    for (int first = 0; auto& [key, place] : places) {
      runs.push_back({key, first, place});
      first += std::exchange(place, first);
    }
    for (int index = 0; index < count; ++index) {
      order[places[keys[index]]++] = index;
    }
    return runs;
  }

  void copy(const StridedCopy& copy) override {
    for (std::size_t row = 0; row < copy.rows; ++row) {
      std::memcpy(static_cast<std::byte*>(copy.target) + row * copy.target_pitch,
                  static_cast<const std::byte*>(copy.source) + row * copy.source_pitch, copy.row_bytes);
    }
  }
  void fill(void* target, std::int64_t word, std::int64_t count) override {
    for (std::int64_t index = 0; index < count; ++index) {
      std::memcpy(static_cast<std::int64_t*>(target) + index, &word, sizeof(word));
    }
  }
  [[nodiscard]] bool can_address(const void* /*memory*/) const override { return true; }

  [[nodiscard]] bool fuses(const StaticKernel& kernel, int channels, const Scheme& /*scheme*/,
                           bool /*refined*/) const override {
    return cpu::fuses(kernel, channels);
  }
  void fill_gram(const LiftBlock& block, const BatchView<double>& gram) override {
    run_on(threads_, [&] { cpu::fill_gram(block, gram); });
  }
  void chain_rule(const LiftBlock& block, const BatchView<const double>& gram_gradient,
                  const FeatureGradients& gradients) override {
    run_on(threads_, [&] { cpu::chain_rule(block, gram_gradient, gradients); });
  }

  [[nodiscard]] EdgeSizes edge_sizes(const Scheme& scheme) const override { return cpu::edge_sizes(scheme); }
  [[nodiscard]] double scratch_bytes(const Scheme& scheme, double rows, double columns, bool nodes,
                                     bool gradient) const override {
    return cpu::scratch_bytes(scheme, rows, columns, nodes, gradient);
  }
  void solve(const Block& block) override {
    run_on(threads_, [&] { solve_block(*this, block); });
  }

  [[nodiscard]] bool suits(const WholePairs& pairs) const override { return suit_bundles(pairs, threads_); }
  void solve_whole(const WholePairs& pairs) override {
    // A bundle goes through all phases, so they cannot be timed apart.
    begin_phase(pairs.has_gradient ? Phase::kBackward : Phase::kForward);
    std::fill_n(pairs.block.estimates, pairs.block.scheme.is_checked ? pairs.block.pairs : 0,
                ErrorEstimate{});
    solve_in_bundles(pairs, threads_);
  }

  double exercise_arithmetic() override {
    double count = 0;
    run_on(threads_, [&] { count = cpu::exercise_arithmetic(); });
    return count;
  }

  void begin_phase(Phase phase) override {
    wait();
    phase_ = phase;
  }
  void wait() override {
    const auto now = std::chrono::steady_clock::now();
    if (phase_) {
      charge(*phase_, std::chrono::duration<double, std::milli>(now - phase_start_).count());
    }
    phase_.reset();
    phase_start_ = now;
  }

 private:
  void* acquire(std::size_t bytes) override {
    // Linux would promise the memory, and kill the process when it came to be used.
    if (bytes > limits().workspace_bytes && bytes > usable_host_bytes() / 3) {
      throw OutOfMemory(fmt::format("out of memory: this needs {} of scratch at once, and {} would fit",
                                    format_bytes(static_cast<double>(bytes)),
                                    format_bytes(static_cast<double>(usable_host_bytes()) / 3)));
    }
    return ::operator new(bytes);
  }
  void release(void* memory) noexcept override { ::operator delete(memory); }

  int threads_;
  std::optional<Phase> phase_;
  std::chrono::steady_clock::time_point phase_start_;
};

}  // namespace

std::unique_ptr<Backend> open(const BackendOptions& options) {
  return std::make_unique<CpuBackend>(options.context.threads);
}

DeviceInfo describe() {
  return {Device::kCpu, true, name_with(tbb::info::default_concurrency()), usable_host_bytes(),
          instruction_set()};
}

}  // namespace sigscope::detail::cpu
