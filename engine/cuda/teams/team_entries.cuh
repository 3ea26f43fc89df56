// The ways in which a tile's entries give z, each wrapped round a cell of team_cells.cuh. Features are
// multiplied as `Scalar`s, and the tile holds `Value`s.
#pragma once

#include "cuda/teams/strip_features.cuh"

namespace sigscope::detail::cuda {

/// For increments, the entries are z.
template <class CellType, class ScalarType = double>
struct OfIncrements {
  using Cell = CellType;
  using Real = typename Cell::Real;
  using Scalar = ScalarType;
  using Value = Real;
  static constexpr bool kIsDifferenced = false;

  struct Top {
    typename Cell::Top cell;
  };
  struct alignas(TeamWord) Link {
    typename Cell::Side cell;
  };
  struct Memo {
    typename Cell::Memo cell;
  };
  struct AdjointTop {
    typename Cell::AdjointTop cell;
  };
  struct alignas(TeamWord) AdjointLink {
    typename Cell::AdjointSide cell;
  };

  template <int kColumns>
  static __device__ __forceinline__ ChunkEntries<Value, kColumns> entries(
      const TeamWork& /*work*/, const StripFeatures<Scalar, kColumns>& features, int first_step) {
    const auto products = features.template arguments<false>();
    ChunkEntries<Value, kColumns> entries;
#pragma unroll
    for (int entry = 0; entry < kChunkSteps * kColumns; ++entry) {
      entries.of[entry] = static_cast<Value>(products.of[entry]);
    }
    features.clear_outside_grid(first_step, entries);
    return entries;
  }

  static __device__ __forceinline__ Real z_of(Value entry, Value /*scale*/, Top& /*top*/, Link& /*link*/) {
    return entry;
  }

  template <int kColumns>
  static __device__ __forceinline__ void chain(const TeamWork& /*work*/,
                                               const StripFeatures<Scalar, kColumns>& features,
                                               const ChunkEntries<Scalar, kColumns>& slopes) {
    features.template chain<false>(slopes);
  }
};

/// For points, z is the `second_difference` of the static kernel. An entry is its lower right corner, and
/// the rest comes with the states. The first row and column of points only start those off, with a scale of
/// 0. Only the RBF has values in float32.
template <class CellType, class ValueType = double>
struct OfPoints {
  using Cell = CellType;
  using Real = typename Cell::Real;
  using Scalar = double;
  using Value = ValueType;
  static constexpr bool kIsDifferenced = true;

  struct Top {
    typename Cell::Top cell;
    Value difference;  ///< Along the row above.
  };
  struct alignas(TeamWord) Link {
    typename Cell::Side cell;
    Value value;  ///< To the left.
  };
  struct Memo {
    typename Cell::Memo cell;
    Real z;
  };
  struct AdjointTop {
    typename Cell::AdjointTop cell;
    Value slope;  ///< By the gram entry below.
  };
  struct alignas(TeamWord) AdjointLink {
    typename Cell::AdjointSide cell;
    Value slope;  ///< By the difference to the right.
  };

  static __device__ bool is_rbf(const TeamWork& work) {
    return std::is_same_v<Value, float> || work.paths.kernel.kind == StaticKernelKind::kRbf;
  }

  template <int kColumns>
  static __device__ __forceinline__ ChunkEntries<Value, kColumns> entries(
      const TeamWork& work, const StripFeatures<Scalar, kColumns>& features, int /*first_step*/) {
    auto found = arguments(work, features);
    ChunkEntries<Value, kColumns> entries;
    if (is_rbf(work)) {
#pragma unroll
      for (int entry = 0; entry < kChunkSteps * kColumns; ++entry) {
        entries.of[entry] = rbf_value<Value>(found.of[entry], work.rbf_rate);
      }
    } else {
#pragma unroll
      for (int entry = 0; entry < kChunkSteps * kColumns; ++entry) {
        entries.of[entry] = static_cast<Value>(any_static_value(work.paths.kernel, found.of[entry]));
      }
    }
    return entries;
  }

  static __device__ __forceinline__ Real z_of(Value value, Value scale, Top& top, Link& link) {
    const Value difference = value - link.value;
    const Value entry = difference - top.difference;
    link.value = value;
    top.difference = difference;
    return static_cast<Real>(entry * scale);
  }

  /// The transpose of that: from the derivative by a gram entry to the one by the static kernel at its
  /// corner.
  static __device__ __forceinline__ Value slope_of_value(Value of_entry, AdjointTop& top, AdjointLink& link) {
    const Value of_difference = of_entry - top.slope;
    const Value of_value = of_difference - link.slope;
    top.slope = of_entry;
    link.slope = of_difference;
    return of_value;
  }

  /// The slopes are by the static kernel's values. The RBF's come times those, and so lack only its rate.
  template <int kColumns>
  static __device__ __forceinline__ void chain(const TeamWork& work,
                                               const StripFeatures<Scalar, kColumns>& features,
                                               ChunkEntries<double, kColumns> slopes) {
    if (!is_rbf(work)) {
      const auto found = arguments(work, features);
#pragma unroll
      for (int entry = 0; entry < kChunkSteps * kColumns; ++entry) {
        slopes.of[entry] *= any_static_slope(work.paths.kernel, found.of[entry]);
      }
    }
    is_radial(work) ? features.template chain<true>(slopes) : features.template chain<false>(slopes);
  }

 private:
  static __device__ bool is_radial(const TeamWork& work) {
    return is_rbf(work) || work.paths.kernel.is_radial();
  }

  template <int kColumns>
  static __device__ __forceinline__ ChunkEntries<double, kColumns> arguments(
      const TeamWork& work, const StripFeatures<Scalar, kColumns>& features) {
    if (is_radial(work)) {
      return features.template arguments<true>();
    }
    return features.template arguments<false>();
  }
};

/// For accumulating paths, z is the static kernel at the lower right corner alone. It serves only values.
template <class Cell>
struct OfEnds : OfIncrements<Cell> {
  template <int kColumns>
  static __device__ __forceinline__ ChunkEntries<double, kColumns> entries(
      const TeamWork& work, const StripFeatures<double, kColumns>& features, int first_step) {
    auto values = OfPoints<Cell>::entries(work, features, first_step);
    features.clear_padding(first_step, values);
    return values;
  }

  static __device__ __forceinline__ double z_of(double value, double scale, typename OfEnds::Top& /*top*/,
                                                typename OfEnds::Link& /*link*/) {
    return value * scale;
  }
};

}  // namespace sigscope::detail::cuda
