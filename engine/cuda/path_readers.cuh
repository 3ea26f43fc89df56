// The gram sources of paths, which form each entry in registers so that no gram is ever stored. They run
// forwards only, and give the same bits as filling the gram first.
#pragma once

#include "cuda/static_values.cuh"
#include "cuda/strip_place.cuh"

namespace sigscope::detail::cuda {

/// Paths with fewer channels are padded with zeros.
inline constexpr int kFusedChannels = 4;

struct Feature {
  double of[kFusedChannels];
};

/// One path's features in one pair.
class FeatureReader {
 public:
  /// Features outside the run read as zeros.
  __device__ FeatureReader(const LiftBlock& paths, const FeatureRun& run, int pair) {
#pragma unroll
    for (int channel = 0; channel < kFusedChannels; ++channel) {
      channel_data_[channel] = run.data + run.offset_of(pair) + channel * run.channel_stride;
      counts_[channel] = channel < paths.channels ? run.count : 0;
      // Or the compiler works both out again at every load, to save registers that are not short.
      asm volatile("" : "+l"(channel_data_[channel]), "+r"(counts_[channel]));
    }
  }

  __device__ __forceinline__ Feature at(unsigned index) const {
    Feature feature;
#pragma unroll
    for (int channel = 0; channel < kFusedChannels; ++channel) {
      feature.of[channel] = index < counts_[channel] ? __ldg(channel_data_[channel] + index) : 0;
    }
    return feature;
  }

 private:
  const double* channel_data_[kFusedChannels];
  unsigned counts_[kFusedChannels];
};

template <bool kRadial, class Scalar = double>
__device__ __forceinline__ Scalar argument_of(const Feature& x, const Feature& y) {
  Scalar argument = 0;
#pragma unroll
  for (int channel = 0; channel < kFusedChannels; ++channel) {
    argument = with_channel<kRadial, Scalar>(argument, x.of[channel], y.of[channel]);
  }
  return argument;
}

/// A lane keeps its increments of Y, and loads those of X a step ahead. With `kUniform` each 4 x 4 cells lie
/// within one gram entry. Their products are taken as `Scalar`s.
template <class Real, bool kUniform, int kTileRows, int kTileColumns, class Scalar = double>
class LinearReader {
 public:
  static constexpr int kRows = kTileRows;
  static constexpr int kColumns = kTileColumns;
  static constexpr int kGramRows = kUniform ? 1 : kRows;
  static constexpr int kGramColumns = kUniform ? kColumns / 4 : kColumns;
  struct Shared {};

  __device__ LinearReader(const Block& block, const StripPlace& place, Shared& /*shared*/)
      : block_(block), x_path_(block.paths, block.paths.x, place.pair) {
    const FeatureReader y_path(block.paths, block.paths.y, place.pair);
#pragma unroll
    for (int index = 0; index < kGramColumns; ++index) {
      const int column = place.first_column + threadIdx.x * kColumns + index * (kColumns / kGramColumns);
      y_[index] = y_path.at(column >> block.column_shift);
#pragma unroll
      for (double& value : y_[index].of) {
        value *= block.gram_scale;  // A power of two, and so exact.
      }
    }
    fetch(0);
  }

  __device__ __forceinline__ void read(int step, Real (&z)[kGramRows][kGramColumns]) {
#pragma unroll
    for (int row = 0; row < kGramRows; ++row) {
#pragma unroll
      for (int column = 0; column < kGramColumns; ++column) {
        z[row][column] = static_cast<Real>(argument_of<false, Scalar>(x_[row], y_[column]));
      }
    }
    fetch(step + 1);
  }

 private:
  __device__ __forceinline__ void fetch(int step) {
#pragma unroll
    for (int offset = 0; offset < kGramRows; ++offset) {
      const unsigned row = (step - threadIdx.x) * kRows + offset;
      x_[offset] = x_path_.at(row < static_cast<unsigned>(block_.rows) ? row >> block_.row_shift : ~0U);
    }
  }

  const Block& block_;
  FeatureReader x_path_;
  Feature x_[kGramRows];
  Feature y_[kGramColumns];
};

/// For order 0, in float64. Points beyond either end of a path repeat that end, which makes the gram there
/// exactly zero.
template <class Real, int kTileColumns>
class RbfReader {
 public:
  static constexpr int kRows = 1;
  static constexpr int kColumns = kTileColumns;
  static constexpr int kGramRows = 1;
  static constexpr int kGramColumns = kColumns;
  struct Shared {};

  __device__ RbfReader(const Block& block, const StripPlace& place, Shared& /*shared*/)
      : block_(block), x_path_(block.paths, block.paths.x, place.pair), rate_(rbf_rate(block.paths.kernel)) {
    const FeatureReader y_path(block.paths, block.paths.y, place.pair);
#pragma unroll
    for (int index = 0; index <= kColumns; ++index) {
      y_[index] = y_path.at(
          min(place.first_column + static_cast<int>(threadIdx.x) * kColumns + index, block.columns));
    }
    x_ = x_path_.at(0);
    Real unused[1][kColumns];
    read(-1, unused);
  }

  __device__ __forceinline__ void read(int step, Real (&z)[1][kColumns]) {
    double values[kColumns + 1];
#pragma unroll
    for (int index = 0; index <= kColumns; ++index) {
      values[index] = rbf_value<double>(argument_of<true>(x_, y_[index]), rate_);
    }
    x_ = x_path_.at(min(max(step + 2 - static_cast<int>(threadIdx.x), 0), block_.rows));
#pragma unroll
    for (int column = 0; column < kColumns; ++column) {
      const double difference = values[column + 1] - values[column];
      z[0][column] = static_cast<Real>(difference - differences_above_[column]);
      differences_above_[column] = difference;
    }
  }

 private:
  const Block& block_;
  FeatureReader x_path_;
  double rate_;
  Feature x_;
  Feature y_[kColumns + 1];
  double differences_above_[kColumns] = {};
};

}  // namespace sigscope::detail::cuda
