#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

namespace sigscope::detail::cuda {

/// What is looked up once per GPU.
struct Gpu {
  int ordinal = 0;
  std::string name;
  std::string detail;
  std::size_t memory_bytes = 0;
  int multiprocessors = 0;
  std::size_t workspace_bytes = 0;
  int capability = 0;            ///< Such as 90.
  std::size_t shared_bytes = 0;  ///< Of a multiprocessor.
  int float64_slowdown = 0;      ///< Against float32: 2 on an H100, and 32 or 64 on a GeForce.
  /// Keeps freed scratch for the next call, since `cudaMalloc` costs more than a small solve.
  cudaMemPool_t pool = nullptr;

  /// In the order of the stream, for `cudaFreeAsync`.
  [[nodiscard]] void* allocate(std::size_t bytes, cudaStream_t stream) const;
};

/// The calling thread's current GPU. Throws `CudaError`, saying why, if there is none that can be used.
const Gpu& current_gpu();

/// Memory through which the strips of a sweep hand their edges on; see cuda/mailbox.cuh.
struct Mailboxes {
  std::uint64_t* words;
  unsigned* ticket;
  std::uint32_t first_tag;  ///< This and the tags after it are in no word yet.
};

/// A stream and the state that goes with it. Queues are reused, by one call at a time.
class Queue {
 public:
  struct Return {
    void operator()(Queue* queue) const noexcept;
  };
  using Lease = std::unique_ptr<Queue, Return>;
  /// It works on `stream` if that is not null. Whoever holds it must complete that work before giving it
  /// back.
  static Lease lease(cudaStream_t stream);
  /// Another queue of the current GPU, which must be this one's; see `Backend::branch`.
  [[nodiscard]] Lease branch() const;

  [[nodiscard]] const Gpu& gpu() const { return gpu_; }
  [[nodiscard]] cudaStream_t stream() const { return stream_; }
  /// Small blocks are kept for the next call that wants their size, as even the pool costs microseconds.
  void* allocate(std::size_t bytes);
  void release(void* memory) noexcept;
  /// Page-locked host memory for the rest of the lease; null if too much has been asked for.
  void* pinned(std::size_t bytes);
  Mailboxes mailboxes(std::size_t words, std::uint32_t tags);
  cudaEvent_t event(std::size_t index);

 private:
  explicit Queue(const Gpu& gpu);
  void start_lease(cudaStream_t stream);

  const Gpu& gpu_;
  cudaStream_t own_stream_ = nullptr;
  cudaStream_t urgent_stream_ = nullptr;  ///< Made when it first serves as a branch.
  cudaStream_t stream_ = nullptr;
  std::byte* pinned_ = nullptr;
  std::size_t pinned_capacity_ = 0;
  std::size_t pinned_bytes_ = 0;                            ///< Asked for in this lease.
  std::unordered_map<void*, std::size_t> small_blocks_;     ///< Their sizes, in use or not.
  std::vector<std::pair<std::size_t, void*>> idle_blocks_;  ///< The latest last.
  std::vector<cudaEvent_t> events_;
  std::uint64_t* mailbox_words_ = nullptr;
  std::size_t mailbox_capacity_ = 0;
  std::uint32_t next_tag_ = 1;
};

}  // namespace sigscope::detail::cuda
