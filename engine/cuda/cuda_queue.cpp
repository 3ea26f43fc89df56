#include "cuda/cuda_queue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <utility>

#include "base/integers.hpp"
#include "device/cuda_check.hpp"
#include "sigscope/text.hpp"

namespace sigscope::detail::cuda {
namespace {

constexpr std::size_t kMostIdleBlocks = 64;

struct Registry {
  std::mutex mutex;
  std::map<int, Gpu> gpus;
  /// The last to be given back is taken first, so that a loop's calls find the pages that they locked.
  std::map<int, std::vector<Queue*>> idle_queues;
};

/// Never destroyed: at exit CUDA may already have shut down, and the driver frees everything anyway.
Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

/// The runtime has one error for a driver that is missing and one that is old.
std::string cause_of(cudaError_t status) {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) {
    return "no NVIDIA driver is installed";
  }
  return status == cudaErrorInsufficientDriver
             ? fmt::format("NVIDIA's driver is for CUDA {}.{}, and this build needs one for CUDA {}",
                           driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000)
             : cudaGetErrorString(status);
}

int current_ordinal() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess) {
    cudaGetLastError();
    throw CudaError(status, fmt::format("CUDA is not available: {}", cause_of(status)));
  }
  int ordinal = 0;
  check(cudaGetDevice(&ordinal), "find the current device");
  return ordinal;
}

Gpu look_up(int ordinal) {
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, ordinal), "describe the device");
  Gpu gpu{
      ordinal, static_cast<const char*>(properties.name),
      fmt::format("compute capability {}.{}, {} multiprocessors", properties.major, properties.minor,
                  properties.multiProcessorCount),
      properties.totalGlobalMem, properties.multiProcessorCount,
      // From the total and not the free memory, so that the same call always splits its work the same way.
      std::min(properties.totalGlobalMem / 12, std::size_t{768} << 20),
      10 * properties.major + properties.minor, properties.sharedMemPerMultiprocessor};
  check(cudaDeviceGetAttribute(&gpu.float64_slowdown, cudaDevAttrSingleToDoublePrecisionPerfRatio, ordinal),
        "describe the device");

  cudaMemPoolProps pool{};
  pool.allocType = cudaMemAllocationTypePinned;
  pool.location = {cudaMemLocationTypeDevice, ordinal};
  check(cudaMemPoolCreate(&gpu.pool, &pool), "create a memory pool");
  std::uint64_t kept_bytes = 2 * gpu.workspace_bytes;
  check(cudaMemPoolSetAttribute(gpu.pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes),
        "set up a memory pool");
  return gpu;
}

}  // namespace

void* Gpu::allocate(std::size_t bytes, cudaStream_t stream) const {
  void* memory = nullptr;
  // Asked for more than there is, a pool takes all of it before giving up.
  cudaError_t status = cudaErrorMemoryAllocation;
  if (bytes <= workspace_bytes) {
    status = cudaMallocFromPoolAsync(&memory, bytes, pool, stream);
  } else if (bytes <= memory_bytes) {
    // Not from our pool, which would let go of the usual scratch to stay under its limit.
    status = cudaMallocAsync(&memory, bytes, stream);
  }
  if (status != cudaSuccess) {
    std::size_t free_bytes = 0;
    std::size_t total_bytes = 0;
    cudaMemGetInfo(&free_bytes, &total_bytes);
    check(status, fmt::format("allocate {}, where {} is free", format_bytes(static_cast<double>(bytes)),
                              format_bytes(static_cast<double>(free_bytes)))
                      .c_str());
  }
  return memory;
}

const Gpu& current_gpu() {
  const int ordinal = current_ordinal();
  const std::scoped_lock lock(registry().mutex);
  const auto known = registry().gpus.find(ordinal);
  return known != registry().gpus.end() ? known->second
                                        : registry().gpus.emplace(ordinal, look_up(ordinal)).first->second;
}

Queue::Queue(const Gpu& gpu) : gpu_(gpu) {
  // A blocking stream, so that what the caller queued on the default stream comes first.
  check(cudaStreamCreate(&own_stream_), "create a stream");
  idle_blocks_.reserve(kMostIdleBlocks + 1);
}

Queue::Lease Queue::lease(cudaStream_t stream) {
  const Gpu& gpu = current_gpu();
  std::unique_lock lock(registry().mutex);
  std::vector<Queue*>& idle = registry().idle_queues[gpu.ordinal];
  Queue* latest = idle.empty() ? nullptr : idle.back();
  std::erase(idle, latest);
  lock.unlock();
  Lease queue(latest != nullptr ? latest : new Queue(gpu));
  queue->start_lease(stream);
  return queue;
}

Queue::Lease Queue::branch() const {
  Lease queue = lease(nullptr);
  if (queue->urgent_stream_ == nullptr) {
    int highest = 0;
    check(cudaDeviceGetStreamPriorityRange(nullptr, &highest), "find the streams' priorities");
    check(cudaStreamCreateWithPriority(&queue->urgent_stream_, cudaStreamNonBlocking, highest),
          "create a stream");
  }
  queue->stream_ = queue->urgent_stream_;
  check(cudaEventRecord(queue->event(0), stream_), "record an event");
  check(cudaStreamWaitEvent(queue->stream_, queue->event(0)), "order two streams");
  return queue;
}

/// Locking pages takes longer than the copies that it speeds up, so a queue locks only as many as its last
/// lease wanted. That pays from the second call of a loop on.
void Queue::start_lease(cudaStream_t stream) {
  constexpr std::size_t kMostPinnedBytes = std::size_t{64} << 20;
  stream_ = stream != nullptr ? stream : own_stream_;
  const std::size_t wanted = std::min(std::bit_ceil(std::exchange(pinned_bytes_, 0)), kMostPinnedBytes);
  if (wanted > std::max<std::size_t>(pinned_capacity_, 1)) {
    cudaFreeHost(pinned_);
    void* memory = nullptr;
    pinned_capacity_ = cudaMallocHost(&memory, wanted) == cudaSuccess ? wanted : 0;
    pinned_ = static_cast<std::byte*>(memory);
    cudaGetLastError();  // Ordinary memory will do.
  }
}

void* Queue::pinned(std::size_t bytes) {
  constexpr std::size_t kAlignment = 256;
  const std::size_t start = std::exchange(pinned_bytes_, round_up(pinned_bytes_ + bytes, kAlignment));
  return pinned_bytes_ <= pinned_capacity_ ? pinned_ + start : nullptr;
}

void Queue::Return::operator()(Queue* queue) const noexcept {
  const std::scoped_lock lock(registry().mutex);
  registry().idle_queues[queue->gpu().ordinal].push_back(queue);
}

void* Queue::allocate(std::size_t bytes) {
  constexpr std::size_t kLargestSmallBlock = std::size_t{1} << 20;
  const auto idle = std::ranges::find(idle_blocks_, bytes, &std::pair<std::size_t, void*>::first);
  if (idle != idle_blocks_.end()) {
    void* memory = idle->second;
    idle_blocks_.erase(idle);
    return memory;
  }
  void* memory = gpu_.allocate(bytes, stream_);
  if (bytes <= kLargestSmallBlock) {
    small_blocks_.emplace(memory, bytes);
  }
  return memory;
}

void Queue::release(void* memory) noexcept {
  if (const auto small = small_blocks_.find(memory); small != small_blocks_.end()) {
    idle_blocks_.emplace_back(small->second, memory);
    if (idle_blocks_.size() <= kMostIdleBlocks) {
      return;
    }
    memory = idle_blocks_.front().second;
    idle_blocks_.erase(idle_blocks_.begin());
    small_blocks_.erase(memory);
  }
  cudaFreeAsync(memory, stream_);
}

Mailboxes Queue::mailboxes(std::size_t words, std::uint32_t tags) {
  const std::size_t needed = words + 1;  // The first word holds the ticket.
  const bool grows = needed > mailbox_capacity_;
  if (grows) {
    if (mailbox_words_ != nullptr) {
      release(mailbox_words_);
    }
    mailbox_words_ = nullptr;
    mailbox_capacity_ = 0;
    mailbox_words_ = static_cast<std::uint64_t*>(allocate(needed * sizeof(std::uint64_t)));
    mailbox_capacity_ = needed;
  }
  if (grows || next_tag_ > UINT32_MAX - tags) {
    check(cudaMemsetAsync(mailbox_words_, 0, mailbox_capacity_ * sizeof(std::uint64_t), stream_),
          "clear memory");
    next_tag_ = 1;
  }
  const Mailboxes result{mailbox_words_ + 1, reinterpret_cast<unsigned*>(mailbox_words_), next_tag_};
  next_tag_ += tags;
  return result;
}

cudaEvent_t Queue::event(std::size_t index) {
  while (events_.size() <= index) {
    cudaEvent_t created = nullptr;
    check(cudaEventCreate(&created), "create an event");
    events_.push_back(created);
  }
  return events_[index];
}

}  // namespace sigscope::detail::cuda
