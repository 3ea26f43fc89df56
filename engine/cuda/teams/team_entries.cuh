// The two ways in which a tile's entries give z, each wrapped round a cell of team_cells.cuh. A lane's columns
// go through `lift` together, so that their exponentials overlap, and then one by one through `z_of`.
#pragma once

#include "cuda/teams/gram_tile.cuh"

namespace sigscope::detail::cuda {

/// For the linear kernel: the entries are z.
template <class CellType>
struct OfIncrements {
  using Cell = CellType;
  using Real = typename Cell::Real;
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
  static __device__ __forceinline__ void fill(const GramTile<kColumns>& tile, int first_row) {
    tile.fill_scaled(first_row);
  }
  template <int kColumns>
  static __device__ __forceinline__ void lift(const TeamWork& /*work*/, double (& /*entries*/)[kColumns]) {}

  static __device__ __forceinline__ Real z_of(double entry, double /*scale*/, Top& /*top*/, Link& /*link*/) {
    return static_cast<Real>(entry);
  }
};

// Called rather than inlined, or each would be compiled once per column of every kernel.
static __device__ __noinline__ double any_static_value(const StaticKernel kernel, double argument) {
  return static_value(kernel, argument);
}
static __device__ __noinline__ double any_static_slope(const StaticKernel kernel, double argument) {
  return static_slope(kernel, argument);
}

/// For the others, z is the `second_difference` of the static kernel. An entry is its lower right corner, and
/// the rest comes with the states. The first row and column of points only start those off, with a scale of 0.
template <class CellType>
struct OfPoints {
  using Cell = CellType;
  using Real = typename Cell::Real;
  static constexpr bool kIsDifferenced = true;

  struct Top {
    typename Cell::Top cell;
    double difference;  ///< Along the row above.
  };
  struct Link {
    typename Cell::Side cell;
    double value;  ///< To the left.
  };
  struct Memo {
    typename Cell::Memo cell;
    Real z;
  };
  struct AdjointTop {
    typename Cell::AdjointTop cell;
    double slope;  ///< By the gram entry below.
  };
  struct AdjointLink {
    typename Cell::AdjointSide cell;
    double slope;  ///< By the difference to the right.
  };

  template <int kColumns>
  static __device__ __forceinline__ void fill(const GramTile<kColumns>& tile, int first_row) {
    tile.fill_arguments(first_row);
  }
  template <int kColumns>
  static __device__ __forceinline__ void lift(const TeamWork& work, double (&entries)[kColumns]) {
    if (work.paths.kernel.kind == StaticKernelKind::kRbf) {
#pragma unroll
      for (double& entry : entries) {
        entry = exp(entry * work.rbf_rate);
      }
    } else {
#pragma unroll
      for (double& entry : entries) {
        entry = any_static_value(work.paths.kernel, entry);
      }
    }
  }

  static __device__ __forceinline__ Real z_of(double value, double scale, Top& top, Link& link) {
    const double difference = value - link.value;
    const double entry = difference - top.difference;
    link.value = value;
    top.difference = difference;
    return static_cast<Real>(entry * scale);
  }

  /// The transpose of that: from the derivative by a gram entry to the one by the static kernel at its corner.
  static __device__ __forceinline__ double slope_of_value(double of_entry, AdjointTop& top, AdjointLink& link) {
    const double of_difference = of_entry - top.slope;
    const double of_value = of_difference - link.slope;
    top.slope = of_entry;
    link.slope = of_difference;
    return of_value;
  }
};

}  // namespace sigscope::detail::cuda
