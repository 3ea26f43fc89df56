#include "cuda/cuda_sort.hpp"

#include <cub/device/device_radix_sort.cuh>

#include "device/for_each.cuh"

namespace sigscope::detail::cuda {
namespace {

struct Number {
  int* numbers;

  __device__ void operator()(std::int64_t index) const { numbers[index] = static_cast<int>(index); }
};

/// Lists the runs' starts, in any order, after a first entry that counts them.
struct FindRuns {
  const std::uint32_t* sorted;
  KeyRun* runs;

  __device__ void operator()(std::int64_t index) const {
    if (index == 0 || sorted[index] != sorted[index - 1]) {
      runs[1 + atomicAdd(&runs[0].count, 1)] = {sorted[index], static_cast<int>(index), 0};
    }
  }
};

/// One copy nearly always brings them all.
std::vector<KeyRun> download_runs(Backend& backend, const KeyRun* listed, int most) {
  constexpr int kUsualMost = 255;
  std::vector<KeyRun> runs;
  for (int count = std::min(most, kUsualMost); count >= std::ssize(runs); count = runs.front().count) {
    runs.resize(static_cast<std::size_t>(count) + 1);
    backend.copy(runs.data(), listed, count + 1);
    backend.wait();
  }
  return {runs.begin() + 1, runs.begin() + 1 + runs.front().count};
}

}  // namespace

void sort_numbers(Backend& backend, cudaStream_t stream, const std::uint32_t* keys, int count, int bits,
                  std::uint32_t* sorted, int* order) {
  const Buffer<int> numbers = backend.allocate<int>(count);
  launch_for_each(stream, count, Number{numbers.get()});
  std::size_t bytes = 0;
  const auto sort = [&](void* scratch) {
    check(cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, sorted, numbers.get(), order, count, 0, bits,
                                          stream),
          "sort pairs");
  };
  sort(nullptr);  // Which only asks for the size of its scratch.
  sort(backend.allocate<std::byte>(static_cast<std::int64_t>(bytes)).get());
}

std::vector<KeyRun> sort_by_key(Backend& backend, cudaStream_t stream, const std::uint32_t* keys, int count,
                                int bits, int* order) {
  const int most_runs = std::min(count, 1 << bits);
  const Buffer<std::uint32_t> sorted = backend.allocate<std::uint32_t>(count);
  const Buffer<KeyRun> listed = backend.allocate<KeyRun>(most_runs + 1);
  check(cudaMemsetAsync(listed.get(), 0, sizeof(KeyRun), stream), "clear memory");
  sort_numbers(backend, stream, keys, count, bits, sorted.get(), order);
  launch_for_each(stream, count, FindRuns{sorted.get(), listed.get()});

  std::vector<KeyRun> runs = download_runs(backend, listed.get(), most_runs);
  std::sort(runs.begin(), runs.end(),
            [](const KeyRun& one, const KeyRun& other) { return one.first < other.first; });
  for (std::size_t run = 0; run < runs.size(); ++run) {
    runs[run].count = (run + 1 < runs.size() ? runs[run + 1].first : count) - runs[run].first;
  }
  return runs;
}

}  // namespace sigscope::detail::cuda
