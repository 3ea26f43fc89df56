// Solves a row of finite-difference cells across a warp at once.
//
// The rise is a first-order linear recurrence along the row, in either direction: a cell multiplies it by
// 1 + edge and adds a term. So each lane finds what its cells do to a rise, a scan composes these maps, and
// each lane then runs its cells from the rise that reaches it.
#pragma once

#include "cuda/warp.cuh"

namespace sigscope::detail::cuda {

inline constexpr int kLaneColumns = 4;
inline constexpr int kStripShift = 7;
inline constexpr int kStripColumns = 1 << kStripShift;
static_assert(kStripColumns == kWarpLanes * kLaneColumns && kBlockGranularity % kStripColumns == 0);

/// The rows of a strip that a warp solves.
struct TilePlace {
  int pair;
  int strip;
  int first_row;
  int end_row;  ///< A multiple of `kBandRows`, and so perhaps past the block's last row.

  [[nodiscard]] __device__ int first_column() const { return strip * kStripColumns; }
  [[nodiscard]] __device__ int lane_column() const { return first_column() + threadIdx.x * kLaneColumns; }
};

/// What all rows of cells in one row of the gram share.
template <class Real, bool kReversed>
class RowScan {
  using Cell = FiniteDifference<Real>;
  using Forward = typename Cell::Forward;
  using Adjoint = typename Cell::Adjoint;
  static constexpr int kRounds = 5;

 public:
  __device__ __forceinline__ explicit RowScan(const Real (&z)[kLaneColumns]) {
    Real product = 1;
#pragma unroll
    for (int column = 0; column < kLaneColumns; ++column) {
      z_[column] = z[column];
      cells_[column] = Cell::coefficients(z[column]);
      product = multiply_add(product, cells_[column].edge, product);
    }
#pragma unroll
    for (int round = 0; round < kRounds; ++round) {
      products_[round] = product;
      if (round + 1 < kRounds) {
        // Wrong in the first lanes, which have no use for it.
        product *= from_previous_lane<kReversed>(product, 1 << round);
      }
    }
  }

  /// Advances `tops` by a row. `entering` is the side that enters the strip; the last lane returns the one
  /// that leaves it.
  __device__ __forceinline__ typename Forward::Side forward(typename Forward::Top (&tops)[kLaneColumns],
                                                            const typename Forward::Side& entering,
                                                            Real (&memos)[kLaneColumns]) const {
    const Real corner = from_previous_lane(tops[kLaneColumns - 1].node.value);
    typename Forward::Side side = position() == 0 ? entering : typename Forward::Side{0, corner};
    typename Forward::Side trial = side;
#pragma unroll
    for (int column = 0; column < kLaneColumns; ++column) {
      typename Forward::Top top = tops[column];
      Forward::step(cells_[column], top, trial);
    }
    side.rise = rise_reaching_lane(trial.rise, side.rise);
#pragma unroll
    for (int column = 0; column < kLaneColumns; ++column) {
      memos[column] = Cell::memo(z_[column], tops[column], side);
      Forward::step(cells_[column], tops[column], side);
    }
    return side;
  }

  /// Takes `tops` back by a row, and turns that row's memos into sensitivities.
  __device__ __forceinline__ typename Adjoint::Side adjoint(typename Adjoint::Top (&tops)[kLaneColumns],
                                                            const typename Adjoint::Side& entering,
                                                            Real (&memos)[kLaneColumns]) const {
    typename Adjoint::Side side = position() == 0 ? entering : typename Adjoint::Side{};
    typename Adjoint::Side trial = side;
#pragma unroll
    for (int column = kLaneColumns - 1; column >= 0; --column) {
      typename Adjoint::Top top = tops[column];
      Adjoint::step(cells_[column], top, trial);
    }
    side.rise.value = rise_reaching_lane(trial.rise.value, side.rise.value);
#pragma unroll
    for (int column = kLaneColumns - 1; column >= 0; --column) {
      memos[column] = Cell::sensitivity(cells_[column], memos[column], tops[column], side);
      Adjoint::step(cells_[column], tops[column], side);
    }
    // The corner has no part in the rise, so it can be passed on last.
    const Real corner = from_previous_lane<true>(side.corner);
    tops[kLaneColumns - 1].node += position() == 0 ? 0 : corner;
    return side;
  }

  /// Either of those, without the memos.
  template <class Top, class Side>
  __device__ __forceinline__ Side advance(Top (&tops)[kLaneColumns], const Side& entering) const {
    Real unused[kLaneColumns] = {};
    if constexpr (kReversed) {
      return adjoint(tops, entering, unused);
    } else {
      return forward(tops, entering, unused);
    }
  }

 private:
  static __device__ int position() { return in_order<kReversed>(threadIdx.x, kWarpLanes); }

  __device__ __forceinline__ Real rise_reaching_lane(Real own_term, Real entering) const {
#pragma unroll
    for (int round = 0; round < kRounds; ++round) {
      const Real before = from_previous_lane<kReversed>(own_term, 1 << round);
      own_term = position() >= 1 << round ? multiply_add(products_[round], before, own_term) : own_term;
    }
    const Real before = from_previous_lane<kReversed>(own_term);
    return position() == 0 ? entering : before;
  }

  Real z_[kLaneColumns];
  typename Cell::Coefficients cells_[kLaneColumns];
  Real products_[kRounds];  ///< Of 1 + edge, over the 2^round lanes that end with this one.
};

}  // namespace sigscope::detail::cuda
