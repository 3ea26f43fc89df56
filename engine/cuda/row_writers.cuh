// Where a scanned row goes. The whole warp makes each call, with `kLaneColumns` neighbouring values per
// lane.
#pragma once

#include <type_traits>

#include "cuda/row_scan.cuh"
#include "device/partial_sums.hpp"

namespace sigscope::detail::cuda {

/// A row in shared memory, through which lanes trade neighbouring values for ones that store coalesced.
struct RowStage {
  double values[kStripColumns + kStripColumns / 16];

  __device__ double& at(int column) { return values[column + column / 16]; }

  __device__ __forceinline__ void put(const double (&row)[kLaneColumns]) {
    __syncwarp();
#pragma unroll
    for (int offset = 0; offset < kLaneColumns; ++offset) {
      at(threadIdx.x * kLaneColumns + offset) = row[offset];
    }
    __syncwarp();
  }
};

struct NoStage {};

/// For rows that are solved only for what follows from them.
struct NoWriter {
  using Stage = NoStage;

  __device__ NoWriter(const Block& /*block*/, const TilePlace& /*place*/, Stage& /*stage*/) {}

  template <class Top>
  __device__ void write(int /*row*/, const Top (& /*tops*/)[kLaneColumns]) {}
  __device__ void finish() {}
};

class DenseWriter {
 public:
  using Stage = RowStage;

  __device__ DenseWriter(const Block& block, const TilePlace& place, Stage& stage) : stage_(stage) {
    const NodeTarget& target = block.nodes;
    const std::int64_t top = block.first_row + 1 - target.rows.begin;
    const std::int64_t left = block.first_column + place.first_column() + 1 - target.columns.begin;
    const auto clamped = [](std::int64_t value, int limit) {
      return static_cast<int>(value < 0 ? 0 : (value > limit ? limit : value));
    };
    first_row_ = clamped(-top, block.rows);
    end_row_ = clamped(target.rows.bins() - top, block.rows);
    first_column_ = clamped(-left, kStripColumns);
    end_column_ =
        clamped(target.columns.bins() - left, min(kStripColumns, block.columns - place.first_column()));
    if (block.first_column + place.first_column() == 0 && target.columns.begin == 0) {
      first_column_ = -1;  // The grid's border.
    }
    stride_ = target.samples.row_stride;
    origin_ = target.samples.row(place.pair, top) + left;
    if (block.first_row + place.first_row == 0 && target.rows.begin == 0) {
      const double ones[kLaneColumns] = {1, 1, 1, 1};
      store(-1, ones);
    }
  }

  template <class Top>
  __device__ __forceinline__ void write(int row, const Top (&tops)[kLaneColumns]) {
    if (row >= first_row_ && row < end_row_) {
      double nodes[kLaneColumns];
#pragma unroll
      for (int offset = 0; offset < kLaneColumns; ++offset) {
        nodes[offset] = tops[offset].node.value;
      }
      store(row, nodes);
    }
  }
  __device__ void finish() {}

 private:
  __device__ __forceinline__ void store(int row, const double (&nodes)[kLaneColumns]) {
    stage_.put(nodes);
    double* target = origin_ + row * stride_;
    // Each store starts on a cache line, since a sector written in two parts is first fetched from memory.
    const int lead = static_cast<int>(reinterpret_cast<std::uintptr_t>(target - 1) / sizeof(double) % 16) + 1;
#pragma unroll
    for (int index = 0; index <= kLaneColumns; ++index) {
      const int column = index * kWarpLanes + threadIdx.x - lead;
      if (column >= first_column_ && column < end_column_) {
        target[column] = index == 0 && column < 0 ? 1 : stage_.at(column);
      }
    }
  }

  RowStage& stage_;
  double* origin_;  ///< Where the node after the block's row 0 and the strip's column 0 would go.
  std::int64_t stride_;
  int first_row_;
  int end_row_;
  int first_column_;
  int end_column_;
};

class PoolingWriter {
 public:
  using Stage = NoStage;

  __device__ PoolingWriter(const Block& block, const TilePlace& place, Stage& /*stage*/) : block_(block) {
    const NodeTarget& target = block.nodes;
    const std::int64_t first_node = block.first_row + place.first_row + 1;
    row_bin_ = target.rows.bin_of(first_node > target.rows.begin ? first_node : target.rows.begin);
#pragma unroll
    for (int offset = 0; offset < kLaneColumns; ++offset) {
      const int column = place.lane_column() + offset;
      const std::int64_t node = block.first_column + column + 1;
      const bool inside = column < block.columns && target.columns.contains(node);
      bins_[offset] = inside ? target.columns.bin_of(node) : -1;
      is_sample_[offset] = inside && node == target.columns.last_node_of(bins_[offset]);
    }
    reset();
  }

  template <class Top>
  __device__ __forceinline__ void write(int row, const Top (&tops)[kLaneColumns]) {
    const NodeTarget& target = block_.nodes;
    const std::int64_t node = block_.first_row + row + 1;
    if (row >= block_.rows || !target.rows.contains(node)) {
      return;
    }
    const bool ends_bin = node == target.rows.last_node_of(row_bin_);
#pragma unroll
    for (int offset = 0; offset < kLaneColumns; ++offset) {
      const double value = tops[offset].node.value;
      const long long key = ordered_key(__double_as_longlong(value));
      lowest_[offset] = min(lowest_[offset], key);
      highest_[offset] = max(highest_[offset], key);
      if (ends_bin && is_sample_[offset]) {
        target.samples.row(0, row_bin_)[bins_[offset]] = value;
      }
    }
    if (ends_bin) {
      finish();
      reset();
      ++row_bin_;
    }
  }

  __device__ __forceinline__ void finish() {
    const NodeTarget& target = block_.nodes;
#pragma unroll
    for (int offset = 0; offset < kLaneColumns; ++offset) {
      const int next = min(offset + 1, kLaneColumns - 1);
      if (next > offset && bins_[next] == bins_[offset]) {
        lowest_[next] = min(lowest_[next], lowest_[offset]);
        highest_[next] = max(highest_[next], highest_[offset]);
      } else if (bins_[offset] >= 0 && lowest_[offset] <= highest_[offset]) {
        const std::int64_t place = row_bin_ * target.samples.row_stride + bins_[offset];
        atomicMin(reinterpret_cast<long long*>(target.lowest + place), lowest_[offset]);
        atomicMax(reinterpret_cast<long long*>(target.highest + place), highest_[offset]);
      }
    }
  }

 private:
  __device__ __forceinline__ void reset() {
#pragma unroll
    for (int offset = 0; offset < kLaneColumns; ++offset) {
      lowest_[offset] = INT64_MAX;
      highest_[offset] = INT64_MIN;
    }
  }

  const Block& block_;
  std::int64_t row_bin_;
  std::int64_t bins_[kLaneColumns];  ///< -1 outside the window.
  bool is_sample_[kLaneColumns];
  long long lowest_[kLaneColumns];
  long long highest_[kLaneColumns];
};

/// Sums sensitivities, which come from the last row to the first, over each part of a gram entry.
template <bool kUniform>
class GradientWriter {
 public:
  using Stage = std::conditional_t<kUniform, NoStage, RowStage>;

  __device__ GradientWriter(const Block& block, const PartialSums& sums, const TilePlace& place, Stage& stage)
      : sums_(sums),
        stage_(stage),
        factor_(gradient_factor(block, place.pair)),
        origin_(sums.parts.row(place.pair, 0) + (place.first_column() >> sums.column_shift)),
        parts_(min(kStripColumns >> sums.column_shift,
                   sums.columns - (place.first_column() >> sums.column_shift))) {}

  template <class Real>
  __device__ __forceinline__ void add(const Real (&sensitivities)[kLaneColumns]) {
#pragma unroll
    for (int offset = 0; offset < kLaneColumns; ++offset) {
      totals_[kUniform ? offset % 2 : offset] += sensitivities[offset];
    }
  }

  __device__ __forceinline__ void finish_row(int row) {
    if ((row & ((1 << sums_.row_shift) - 1)) != 0) {
      return;
    }
    if (row >> sums_.row_shift < sums_.rows) {
      double* target = origin_ + (row >> sums_.row_shift) * sums_.parts.row_stride;
      if constexpr (kUniform) {
        store_across_lanes(target);
      } else {
        stage_.put(totals_);
        store(target);
      }
    }
#pragma unroll
    for (double& total : totals_) {
      total = 0;
    }
  }

 private:
  /// Each lane's columns are all in one part.
  __device__ __forceinline__ void store_across_lanes(double* target) {
    const int shift = sums_.column_shift - 2;
    double total = totals_[0] + totals_[1];
    for (int distance = 1; distance < 1 << shift; distance *= 2) {
      total += __shfl_xor_sync(kAllLanes, total, distance);
    }
    const int part = threadIdx.x >> shift;
    if (part << shift == static_cast<int>(threadIdx.x) && part < parts_) {
      target[part] = factor_ * total;
    }
  }

  __device__ __forceinline__ void store(double* target) {
    const int shift = sums_.column_shift;
    if (shift == 0) {
#pragma unroll
      for (int index = 0; index < kLaneColumns; ++index) {
        const int part = index * kWarpLanes + threadIdx.x;
        if (part < parts_) {
          target[part] = factor_ * stage_.at(part);
        }
      }
      return;
    }
#pragma unroll 1
    for (int part = threadIdx.x; part < parts_; part += kWarpLanes) {
      double total = 0;
#pragma unroll 1
      for (int column = part << shift; column < (part + 1) << shift; column += 2) {
        total += stage_.at(column) + stage_.at(column + 1);
      }
      target[part] = factor_ * total;
    }
  }

  const PartialSums& sums_;
  Stage& stage_;
  double factor_;
  double* origin_;
  int parts_;
  double totals_[kLaneColumns] = {};
};

}  // namespace sigscope::detail::cuda
