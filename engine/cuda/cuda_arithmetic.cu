#include "cuda/cuda_queue.hpp"
#include "device/arithmetic.hpp"
#include "device/cuda_check.hpp"

namespace sigscope::detail::cuda {
namespace {

constexpr int kChains = 8;
constexpr int kRounds = 2048;
constexpr int kThreads = 256;

__device__ double observed;

__global__ void multiply_and_add(double factor) {
  double chains[kChains];
#pragma unroll
  for (int chain = 0; chain < kChains; ++chain) {
    chains[chain] = threadIdx.x + chain;
  }
#pragma unroll 16
  for (int round = 0; round < kRounds; ++round) {
#pragma unroll
    for (double& value : chains) {
      value = fma(value, factor, factor);
    }
  }
  for (const double value : chains) {
    if (value < 0) {  // Never, but the compiler cannot know.
      observed = value;
    }
  }
}

}  // namespace

double exercise_arithmetic(Queue& queue) {
  const int blocks = 64 * queue.gpu().multiprocessors;
  multiply_and_add<<<blocks, kThreads, 0, queue.stream()>>>(0.5);
  check_launch();
  return 1.0 * blocks * kThreads * kChains * kRounds;
}

}  // namespace sigscope::detail::cuda
