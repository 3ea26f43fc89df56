#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "device/block.hpp"
#include "device/for_each.hpp"
#include "device/lift_block.hpp"
#include "device/whole_pairs.hpp"
#include "sigscope/context.hpp"
#include "sigscope/summary.hpp"

namespace sigscope::detail {

class Backend;

struct BufferRelease {
  Backend* backend = nullptr;
  std::size_t bytes = 0;
  void operator()(void* memory) const noexcept;
};

/// Uninitialised memory of a back end, which must outlive it. It may be released while queued work still uses
/// it.
template <class Value>
using Buffer = std::unique_ptr<Value, BufferRelease>;

/// A copy of `rows` runs of bytes, between any two of host and back-end memory.
struct StridedCopy {
  void* target;
  std::size_t target_pitch;
  const void* source;
  std::size_t source_pitch;
  std::size_t row_bytes;
  std::size_t rows;
};

/// How much a back end takes on at once.
struct Limits {
  std::size_t workspace_bytes;
  double cells;  ///< Bounds the wait between two chances to cancel.
};

/// A run of equal keys among sorted ones.
struct KeyRun {
  std::uint32_t key;
  int first;
  int count;
};

/// One device, in use by one thread. Work runs in the order given, perhaps after the call has returned;
/// `wait` completes it.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] virtual Device device() const = 0;
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual Limits limits() const = 0;
  /// For `for_each`, whose work then takes its turn with the rest.
  [[nodiscard]] virtual Workers workers() const = 0;
  /// A second back end that shares this one's memory. Its work follows what is queued here so far, and
  /// overtakes what is queued later. Null where work is never queued.
  [[nodiscard]] virtual std::unique_ptr<Backend> branch() { return nullptr; }

  template <class Value>
  Buffer<Value> allocate(std::int64_t count) {
    const std::size_t bytes = static_cast<std::size_t>(count) * sizeof(Value);
    Buffer<Value> buffer(bytes == 0 ? nullptr : static_cast<Value*>(acquire(bytes)), {this, bytes});
    held_bytes_ += bytes;
    peak_bytes_ = std::max(peak_bytes_, held_bytes_);
    return buffer;
  }
  template <class Value>
  Buffer<Value> upload(const Value* source, std::int64_t count) {
    Buffer<Value> buffer = allocate<Value>(count);
    copy(buffer.get(), source, count);
    return buffer;
  }
  /// Host memory may be reused on return if it was the source, and read after `wait` if it was the target.
  template <class Value>
  void copy(Value* target, const Value* source, std::int64_t count) {
    const std::size_t bytes = static_cast<std::size_t>(count) * sizeof(Value);
    if (bytes > 0) {
      copy({target, bytes, source, bytes, bytes, 1});
    }
  }
  virtual void copy(const StridedCopy& copy) = 0;
  /// Host memory that the device copies to and from quickly, and without holding up the host. Unlike other
  /// host memory it must stay as it is until a copy from it is complete. It lasts as long as the back end.
  template <class Value>
  Value* staging(std::int64_t count) {
    return static_cast<Value*>(acquire_staging(static_cast<std::size_t>(count) * sizeof(Value)));
  }
  /// Fills `order` with the numbers from 0, sorted stably by keys of `bits` bits, and completes the work.
  virtual std::vector<KeyRun> sort_by_key(const std::uint32_t* keys, int count, int bits, int* order) = 0;
  /// Sets `count` eight-byte words.
  virtual void fill(void* target, std::int64_t word, std::int64_t count) = 0;
  /// Whether the device can use this memory of the caller's in place.
  [[nodiscard]] virtual bool can_address(const void* memory) const = 0;
  [[nodiscard]] std::size_t peak_bytes() const { return peak_bytes_; }

  /// Whether `solve` can take a block's paths in place of its gram, when only values are wanted.
  [[nodiscard]] virtual bool fuses(const StaticKernel& kernel, int channels, const Scheme& scheme,
                                   bool refined) const = 0;
  virtual void fill_gram(const LiftBlock& block, const BatchView<double>& gram) = 0;
  /// Adds what `gram_gradient` contributes to the gradients with respect to the block's features.
  virtual void chain_rule(const LiftBlock& block, const BatchView<const double>& gram_gradient,
                          const FeatureGradients& gradients) = 0;

  [[nodiscard]] virtual EdgeSizes edge_sizes(const Scheme& scheme) const = 0;
  /// An upper estimate of what `solve` allocates per pair for a block of this shape.
  [[nodiscard]] virtual double scratch_bytes(const Scheme& scheme, double rows, double columns, bool nodes,
                                             bool gradient) const = 0;
  virtual void solve(const Block& block) = 0;

  /// Whether `solve_whole` takes these pairs, or any fewer of their kind, and is quicker at them than blocks.
  [[nodiscard]] virtual bool suits(const WholePairs& pairs) const = 0;
  virtual void solve_whole(const WholePairs& pairs) = 0;

  /// Queues float64 multiply-adds at the fastest rate that the device has, for benchmarks. Returns how many.
  virtual double exercise_arithmetic() = 0;

  /// Charges the work queued from now on to `phase`, if the back end was opened with timing.
  virtual void begin_phase(Phase phase) = 0;
  /// Completes the queued work and ends the current phase.
  virtual void wait() = 0;
  /// Up to the latest `wait`.
  [[nodiscard]] const PhaseTimes& phase_times() const { return phase_times_; }

 protected:
  virtual void* acquire_staging(std::size_t bytes) {
    return staged_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(bytes)).get();
  }
  void charge(Phase phase, double milliseconds) { phase_times_[phase] += milliseconds; }

 private:
  friend struct BufferRelease;
  virtual void* acquire(std::size_t bytes) = 0;
  virtual void release(void* memory) noexcept = 0;

  std::vector<std::unique_ptr<std::byte[]>> staged_;
  PhaseTimes phase_times_;
  std::size_t held_bytes_ = 0;
  std::size_t peak_bytes_ = 0;
};

inline void BufferRelease::operator()(void* memory) const noexcept {
  backend->release(memory);
  backend->held_bytes_ -= bytes;
}

struct BackendOptions {
  Context context{.device = Device::kCpu};
  bool timed = false;
  double cells = 0;  ///< The size of the job, from which `Device::kAuto` chooses.
};

/// Cheap enough to call per job. Throws `CudaError` if CUDA is asked for by name and is not to be had.
std::unique_ptr<Backend> open_backend(const BackendOptions& options);

using BackendOpener = std::function<std::unique_ptr<Backend>(const BackendOptions&)>;
/// For tests, which cannot make a real GPU fail on cue. Empty otherwise.
BackendOpener& stand_in_for_gpu();

}  // namespace sigscope::detail
