#include "cuda/cuda_backend.hpp"

#include <vector>

#include "cuda/cuda_fill.hpp"
#include "cuda/cuda_lift.hpp"
#include "cuda/cuda_queue.hpp"
#include "cuda/cuda_solver.hpp"
#include "cuda/cuda_sort.hpp"
#include "cuda/teams/teams.hpp"
#include "device/arithmetic.hpp"
#include "device/cuda_check.hpp"

namespace sigscope::detail::cuda {
namespace {

/// Makes a GPU the calling thread's current one for as long as it lasts.
class GpuInUse {
 public:
  explicit GpuInUse(int ordinal) {
    if (ordinal < 0) {
      return;
    }
    int current = 0;
    check(cudaGetDevice(&current), "find the current device");
    if (ordinal != current) {
      check(cudaSetDevice(ordinal), "choose the device");
      previous_ = current;
    }
  }
  GpuInUse(const GpuInUse&) = delete;
  GpuInUse& operator=(const GpuInUse&) = delete;
  ~GpuInUse() {
    if (previous_ >= 0) {
      cudaSetDevice(previous_);
    }
  }

 private:
  int previous_ = -1;
};

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(const BackendOptions& options)
      : gpu_(options.context.gpu),
        queue_(Queue::lease(static_cast<cudaStream_t>(options.context.stream))),
        context_(options.context),
        timed_(options.timed) {}
  CudaBackend(Queue::Lease queue, const Context& context)
      : gpu_(-1), queue_(std::move(queue)), context_(context), timed_(false) {}
  ~CudaBackend() override {
    // After an exception, queued work must not go on writing to the caller's memory.
    cudaStreamSynchronize(queue_->stream());
  }

  [[nodiscard]] Device device() const override { return Device::kCuda; }
  [[nodiscard]] std::string name() const override { return queue_->gpu().name; }
  [[nodiscard]] Limits limits() const override {
    const Gpu& gpu = queue_->gpu();
    // Some tens of milliseconds on any card, and so far within a display's watchdog.
    return {gpu.workspace_bytes, 0x1p31 * gpu.multiprocessors / gpu.float64_slowdown};
  }
  [[nodiscard]] Workers workers() const override { return {true, queue_->stream(), context_.threads}; }
  [[nodiscard]] std::unique_ptr<Backend> branch() override {
    // A caller's allocator knows only the caller's stream.
    return context_.allocator == nullptr ? std::make_unique<CudaBackend>(queue_->branch(), context_)
                                         : nullptr;
  }

  std::vector<KeyRun> sort_by_key(const std::uint32_t* keys, int count, int bits, int* order) override {
    return cuda::sort_by_key(*this, queue_->stream(), keys, count, bits, order);
  }

  void copy(const StridedCopy& copy) override {
    if (copy.rows == 1 || (copy.target_pitch == copy.row_bytes && copy.source_pitch == copy.row_bytes)) {
      copy_run(copy.target, copy.source, copy.rows * copy.row_bytes);
    } else if (std::max(copy.target_pitch, copy.source_pitch) <= INT32_MAX) {
      check(cudaMemcpy2DAsync(copy.target, copy.target_pitch, copy.source, copy.source_pitch, copy.row_bytes,
                              copy.rows, cudaMemcpyDefault, queue_->stream()),
            "copy memory");
    } else {
      for (std::size_t row = 0; row < copy.rows; ++row) {
        copy_run(static_cast<std::byte*>(copy.target) + row * copy.target_pitch,
                 static_cast<const std::byte*>(copy.source) + row * copy.source_pitch, copy.row_bytes);
      }
    }
  }
  void fill(void* target, std::int64_t word, std::int64_t count) override {
    fill_words(queue_->stream(), static_cast<std::int64_t*>(target), word, count);
  }
  [[nodiscard]] bool can_address(const void* memory) const override {
    if (memory == nullptr) {
      return false;
    }
    cudaPointerAttributes attributes{};
    check(cudaPointerGetAttributes(&attributes, memory), "inspect a pointer");
    return attributes.type == cudaMemoryTypeManaged ||
           (attributes.type == cudaMemoryTypeDevice && attributes.device == queue_->gpu().ordinal);
  }

  [[nodiscard]] bool fuses(const StaticKernel& kernel, int channels, const Scheme& scheme,
                           bool refined) const override {
    return cuda::fuses(kernel, channels, scheme, refined);
  }
  void fill_gram(const LiftBlock& block, const BatchView<double>& gram) override {
    cuda::fill_gram(queue_->stream(), block, gram);
  }
  void chain_rule(const LiftBlock& block, const BatchView<const double>& gram_gradient,
                  const FeatureGradients& gradients) override {
    cuda::chain_rule(*this, queue_->stream(), block, gram_gradient, gradients);
  }

  [[nodiscard]] EdgeSizes edge_sizes(const Scheme& scheme) const override { return cuda::edge_sizes(scheme); }
  [[nodiscard]] double scratch_bytes(const Scheme& scheme, double rows, double columns, bool nodes,
                                     bool gradient) const override {
    return cuda::scratch_bytes(scheme, rows, columns, nodes, gradient);
  }
  void solve(const Block& block) override { solve_block(*this, *queue_, block); }
  [[nodiscard]] bool suits(const WholePairs& pairs) const override {
    return suit_teams(queue_->gpu(), pairs);
  }
  void solve_whole(const WholePairs& pairs) override { solve_in_teams(*this, *queue_, pairs); }

  double exercise_arithmetic() override { return cuda::exercise_arithmetic(*queue_); }

  void begin_phase(Phase phase) override {
    constexpr std::size_t kMostEvents = 1024;
    if (!timed_ || (!open_phases_.empty() && open_phases_.back() == phase)) {
      return;
    }
    if (open_phases_.size() == kMostEvents) {
      wait();
    }
    record_event();
    open_phases_.push_back(phase);
  }
  void wait() override {
    if (!open_phases_.empty()) {
      record_event();
    }
    check(cudaStreamSynchronize(queue_->stream()), "complete its work");
    for (std::size_t index = 0; index < open_phases_.size(); ++index) {
      float milliseconds = 0;
      check(cudaEventElapsedTime(&milliseconds, queue_->event(index), queue_->event(index + 1)),
            "read a timer");
      charge(open_phases_[index], milliseconds);
    }
    open_phases_.clear();
  }

 protected:
  void* acquire_staging(std::size_t bytes) override {
    void* pinned = queue_->pinned(bytes);
    return pinned != nullptr ? pinned : Backend::acquire_staging(bytes);
  }

 private:
  void* acquire(std::size_t bytes) override {
    return context_.allocator != nullptr ? context_.allocator->allocate(bytes, queue_->stream())
                                         : queue_->allocate(bytes);
  }
  void release(void* memory) noexcept override {
    context_.allocator != nullptr ? context_.allocator->release(memory, queue_->stream())
                                  : queue_->release(memory);
  }

  void copy_run(void* target, const void* source, std::size_t bytes) {
    check(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, queue_->stream()), "copy memory");
  }
  void record_event() {
    check(cudaEventRecord(queue_->event(open_phases_.size()), queue_->stream()), "record an event");
  }

  GpuInUse gpu_;
  Queue::Lease queue_;
  Context context_;
  bool timed_;
  /// Phase n runs from event n to event n + 1.
  std::vector<Phase> open_phases_;
};

}  // namespace

std::unique_ptr<Backend> open(const BackendOptions& options) {
  return std::make_unique<CudaBackend>(options);
}

int gpu_holding(const void* memory) {
  cudaPointerAttributes attributes{};
  if (memory != nullptr && cudaPointerGetAttributes(&attributes, memory) != cudaSuccess) {
    cudaGetLastError();  // Opening the back end says what is wrong.
    return -1;
  }
  return attributes.type == cudaMemoryTypeDevice ? attributes.device : -1;
}

void wait_for_default_stream(int gpu) {
  const GpuInUse in_use(gpu);
  check(cudaStreamSynchronize(nullptr), "complete the caller's work");
}

std::shared_ptr<void> allocate_shared(std::size_t bytes) {
  return {current_gpu().allocate(std::max<std::size_t>(bytes, 1), nullptr),
          [](void* memory) { cudaFreeAsync(memory, nullptr); }};
}

void copy_bytes(void* target, const void* source, std::size_t bytes) {
  check(cudaMemcpy(target, source, bytes, cudaMemcpyDefault), "copy memory");
}

bool is_worth_trying() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count) == cudaSuccess ? probe_kernels() : cudaErrorNoDevice;
  cudaGetLastError();
  return status != cudaErrorNoDevice && status != cudaErrorNoKernelImageForDevice &&
         status != cudaErrorUnsupportedPtxVersion;
}

DeviceInfo describe() {
  try {
    const Gpu& gpu = current_gpu();
    check(probe_kernels(), "load this build's kernels");
    return {Device::kCuda, true, gpu.name, gpu.memory_bytes, gpu.detail};
  } catch (const CudaError& error) {
    return {.device = Device::kCuda, .detail = error.what()};
  }
}

}  // namespace sigscope::detail::cuda
