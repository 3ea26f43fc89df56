// Compiled by NVRTC, after the constants and the function that `formula_kernel_source` writes. The compiler
// drops the arguments that the formula does not use.
#pragma once

#include "device/formula_block.hpp"
#include "device/second_difference.hpp"

namespace sigscope::detail::cuda {

constexpr int kWarp = 32;
constexpr int kColumnsPerLane = kFormulaTileColumns / kWarp;

/// A lane's columns of a tile, which lie a warp apart so that stores are coalesced.
class TileColumns {
 public:
  __device__ TileColumns(const FormulaBlock& block, std::int64_t pair, int first_column)
      : block_(block), x_(block.x.data + block.x.offset_of(pair)), first_column_(first_column) {
#pragma unroll
    for (int turn = 0; turn < kColumnsPerLane; ++turn) {
      y_[turn] = block.y.data + block.y.offset_of(pair) + min(column(turn), block.y.count - 1);
#pragma unroll
      for (int channel = 0; channel < kHeldChannels; ++channel) {
        held_[turn][channel] = __ldg(y_[turn] + channel * block.y.channel_stride);
      }
    }
  }

  __device__ int column(int turn) const { return first_column_ + turn * kWarp + threadIdx.x; }

  __device__ __forceinline__ void evaluate(int row, double (&results)[kColumnsPerLane]) const {
    double variables[kColumnsPerLane][kArguments + 1] = {};
    const auto add_channel = [&](int channel, const auto& y_of) {
      const double x = __ldg(x_ + channel * block_.x.channel_stride + row);
#pragma unroll
      for (int turn = 0; turn < kColumnsPerLane; ++turn) {
        const double y = y_of(turn);
        double* sums = variables[turn];
        sums[kDot] = fma(x, y, sums[kDot]);
        sums[kXx] = fma(x, x, sums[kXx]);
        sums[kYy] = fma(y, y, sums[kYy]);
        sums[kR2] = fma(x - y, x - y, sums[kR2]);
      }
    };
#pragma unroll
    for (int channel = 0; channel < kHeldChannels; ++channel) {
      add_channel(channel, [&](int turn) { return held_[turn][channel]; });
    }
    for (int channel = kHeldChannels; kHasMoreChannels && channel < block_.channels; ++channel) {
      add_channel(channel, [&](int turn) { return __ldg(y_[turn] + channel * block_.y.channel_stride); });
    }
#pragma unroll
    for (int turn = 0; turn < kColumnsPerLane; ++turn) {
      variables[turn][kSigma] = block_.sigma;
      results[turn] = 0;
      if (first_column_ + turn * kWarp < block_.y.count) {
        formula(variables[turn], &results[turn]);
      }
    }
  }

 private:
  const FormulaBlock& block_;
  const double* x_;
  int first_column_;
  const double* y_[kColumnsPerLane];
  double held_[kColumnsPerLane][kHeldChannels];
};

/// Tiles overlap by a column and a row of points, as an entry lies between four.
__device__ __forceinline__ void fill(const FormulaBlock& block, std::int64_t pair, int first_row,
                                     int across) {
  const int first_column = across * (kFormulaTileColumns - 1);
  const int end_column = min(first_column + kFormulaTileColumns, block.y.count) - 1;
  const TileColumns tile(block, pair, first_column);
  const bool accumulates = block.x.accumulates();
  const int own_rows = accumulates ? block.x.steps_of(pair) : 0;
  const int own_columns = accumulates ? block.y.steps_of(pair) : 0;
  double above[kColumnsPerLane] = {};
  for (int row = first_row; row <= min(first_row + kFormulaTileRows, block.x.count - 1); ++row) {
    double values[kColumnsPerLane];
    tile.evaluate(row, values);
#pragma unroll
    for (int turn = 0; turn < kColumnsPerLane; ++turn) {
      const double offered = threadIdx.x == 0 ? values[(turn + 1) % kColumnsPerLane] : values[turn];
      const double right = __shfl_sync(~0U, offered, threadIdx.x + 1);
      const double difference = right - values[turn];
      const double end = row <= own_rows && tile.column(turn) < own_columns ? right : 0;
      if (row > first_row && tile.column(turn) < end_column) {
        block.results.row(pair, row - 1)[tile.column(turn)] = accumulates ? end : difference - above[turn];
      }
      above[turn] = difference;
    }
  }
}

__device__ __forceinline__ void weigh(const FormulaBlock& block, std::int64_t pair, int first_row,
                                      int across) {
  const TileColumns tile(block, pair, across * kFormulaTileColumns);
  const bool accumulates = block.x.accumulates();
  const int rows = accumulates ? block.x.steps_of(pair) : block.x.count - 1;
  const int columns = accumulates ? block.y.steps_of(pair) : block.y.count - 1;
  for (int row = first_row; row < min(first_row + kFormulaTileRows, block.x.count); ++row) {
    double slopes[kColumnsPerLane];
    tile.evaluate(row, slopes);
#pragma unroll
    for (int turn = 0; turn < kColumnsPerLane; ++turn) {
      if (const int column = tile.column(turn); column < block.y.count) {
        block.results.row(pair, row)[column] =
            slopes[turn] * (accumulates
                                ? end_gradient(rows, columns, block.gram_gradient, pair, row, column)
                                : corner_gradient(rows, columns, block.gram_gradient, pair, row, column));
      }
    }
  }
}

extern "C" __global__ void __launch_bounds__(kWarp* kFormulaTilesPerBlock)
    run(const __grid_constant__ FormulaBlock block) {
  const unsigned tile = blockIdx.x * kFormulaTilesPerBlock + threadIdx.y;
  const std::int64_t pair = tile / block.tiles_across / block.tiles_down;
  const int first_row = tile / block.tiles_across % block.tiles_down * kFormulaTileRows;
  if (pair >= block.pairs) {
    return;
  }
  if constexpr (kWeighs) {
    weigh(block, pair, first_row, tile % block.tiles_across);
  } else {
    fill(block, pair, first_row, tile % block.tiles_across);
  }
}

}  // namespace sigscope::detail::cuda
