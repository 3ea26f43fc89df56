// Compiled by NVRTC, after the constants and functions that `cuda_source_of` writes.
#pragma once

#include "operators/reduce/stage_arguments.hpp"

namespace sigscope::detail::cuda {

/// A thread's variables for one result, which all stay in registers.
struct Variables {
  double values[kStageVariables];

  __device__ __forceinline__ void start(const StageArguments& arguments) {
#pragma unroll
    for (int index = 0; index < kStageLimit; ++index) {
      values[kFirstWeight + index] = arguments.weights[index];
      values[kFirstTotal + index] = arguments.initial[index];
    }
  }

  __device__ __forceinline__ void load(const StageArguments& arguments, Index result, Index entry) {
#pragma unroll
    for (int input = 0; input < kInputs; ++input) {
      const Index offset = arguments.layout.kept.offset_of(input, result, kKeptRank) +
                           arguments.layout.reduced.offset_of(input, entry, kReducedRank);
      values[kFirstInput + input] =
          load_element(arguments.inputs[input], static_cast<ElementType>(input_type(input)), offset);
    }
  }

  __device__ __forceinline__ void store(const StageArguments& arguments, std::int64_t index) const {
#pragma unroll
    for (int output = 0; output < kOutputs; ++output) {
      arguments.store(output, static_cast<ElementType>(output_type(output)), index,
                      values[kFirstTotal + output]);
    }
  }
};

__device__ __forceinline__ void map(const StageArguments& arguments) {
  const Index first = Index{blockIdx.x} * kStageThreads * kMappedPerThread + threadIdx.x;
  const auto size = static_cast<Index>(arguments.layout.kept.size);
  // All the reads first, so that they are in flight together.
  Variables entries[kMappedPerThread];
#pragma unroll
  for (int turn = 0; turn < kMappedPerThread; ++turn) {
    entries[turn].start(arguments);
    entries[turn].load(arguments, min(first + turn * kStageThreads, size - 1), 0);
  }
#pragma unroll
  for (int turn = 0; turn < kMappedPerThread; ++turn) {
    if (first + turn * kStageThreads < size) {
      step(entries[turn].values, entries[turn].values + kFirstTotal);
      entries[turn].store(arguments, first + turn * kStageThreads);
    }
  }
}

/// Folds a lane's entries into its totals, in order.
__device__ __forceinline__ void fold(const StageArguments& arguments, Index result, Index entry, Index end,
                                     Variables& own) {
  constexpr int kAtOnce = kInputs == 1 ? 8 : 4;
  const Index lanes = arguments.layout.lanes;
  for (; entry < end; entry += kAtOnce * lanes) {
    Variables entries[kAtOnce];
#pragma unroll
    for (int turn = 0; turn < kAtOnce; ++turn) {
      entries[turn].load(arguments, result, min(entry + turn * lanes, end - 1));
    }
#pragma unroll
    for (int turn = 0; turn < kAtOnce; ++turn) {
      if (entry + turn * lanes < end) {
#pragma unroll
        for (int input = kFirstInput; input < kFirstInput + kInputs; ++input) {
          own.values[input] = entries[turn].values[input];
        }
        step(own.values, own.values + kFirstTotal);
      }
    }
  }
}

__device__ __forceinline__ void reduce(const StageArguments& arguments) {
  __shared__ double totals[kOutputs][kStageThreads];
  const StageLayout& layout = arguments.layout;
  const unsigned lane = layout.reduces_innermost ? threadIdx.x % layout.lanes : threadIdx.x / layout.width();
  const unsigned place = layout.reduces_innermost ? threadIdx.x / layout.lanes : threadIdx.x % layout.width();
  const Index result = Index{blockIdx.x} * layout.width() + place;
  const bool has_result = result < layout.kept.size;
  Variables own;
  own.start(arguments);
  if (has_result) {
    const std::int64_t first = blockIdx.y * layout.part_size;
    fold(arguments, result, first + lane, min(first + layout.part_size, layout.reduced.size), own);
  }
  for (int half = layout.lanes / 2; half > 0; half /= 2) {
    // Each lane writes once, so one barrier a round is enough.
    if (lane >= half && lane < 2 * half) {
#pragma unroll
      for (int output = 0; output < kOutputs; ++output) {
        totals[output][threadIdx.x] = own.values[kFirstTotal + output];
      }
    }
    __syncthreads();
    if (lane < half) {
#pragma unroll
      for (int output = 0; output < kOutputs; ++output) {
        own.values[kFirstInput + output] =
            totals[output][threadIdx.x + half * (layout.reduces_innermost ? 1 : layout.width())];
      }
      merge(own.values, own.values + kFirstTotal);
    }
  }
  if (has_result && lane == 0) {
    own.store(arguments, blockIdx.y * layout.kept.size + result);
  }
}

extern "C" __global__ void __launch_bounds__(kStageThreads)
    run(const __grid_constant__ StageArguments arguments) {
  if constexpr (kReducedRank == 0) {
    map(arguments);
  } else {
    reduce(arguments);
  }
}

}  // namespace sigscope::detail::cuda
