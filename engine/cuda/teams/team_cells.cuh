// What a team does with one entry of the gram. Each of these turns the states on the entry's top and left
// into those on its bottom and right, as the cells of device/cells.inc do:
//   Top, Side, step()                      forwards
//   Memo, record()                         the same, with what `step_back` needs of it
//   AdjointTop, AdjointSide, step_back()   the transpose, which returns the derivative by z
//   Peak, kPeaks, peak()                   what is wanted at its largest over the whole grid
//   kIsLight                               whether a chunk's steps are worth unrolling
//   store()                                the pair's results, from the states that leave the grid
#pragma once

#include "cuda/teams/team_work.hpp"
#include "cuda/warp.cuh"

namespace sigscope::detail::cuda {

template <class Value, int kCount>
struct Several {
  Value of[kCount];

  static __device__ __forceinline__ Several all(const Value& value) {
    Several several;
#pragma unroll
    for (Value& each : several.of) {
      each = value;
    }
    return several;
  }
};

/// A square of 2^kOrder cells each way.
template <class Cell, int kOrder = 0>
struct Refined {
  static constexpr int kCells = 1 << kOrder;
  static constexpr bool kIsLight = Cell::kIsLight && kOrder == 0;
  static constexpr int kExtraRows = 0;
  static constexpr int kPeaks = Cell::kIsChecked ? 1 : 0;

  using Real = typename Cell::Real;
  using Peak = Real;
  using Top = Several<typename Cell::Forward::Top, kCells>;
  using Side = Several<typename Cell::Forward::Side, kCells>;
  using Memo = Several<typename Cell::Memo, kCells * kCells>;
  using AdjointTop = Several<typename Cell::Adjoint::Top, kCells>;
  using AdjointSide = Several<typename Cell::Adjoint::Side, kCells>;

  static __device__ Top border_top() { return Top::all(Cell::Forward::border_top()); }
  static __device__ Side border_side() { return Side::all(Cell::Forward::border_side()); }
  static __device__ AdjointTop adjoint_top(const TeamWork& /*work*/, int /*pair*/) {
    return AdjointTop::all(Cell::Adjoint::border_top());
  }
  static __device__ AdjointSide adjoint_side() { return AdjointSide::all(Cell::Adjoint::border_side()); }

  static __device__ __forceinline__ void step(Real z, Top& top, Side& side) {
    const auto coefficients = Cell::coefficients(z);
#pragma unroll
    for (int cell = 0; cell < kCells * kCells; ++cell) {
      Cell::Forward::step(coefficients, top.of[cell % kCells], side.of[cell / kCells]);
    }
  }

  static __device__ __forceinline__ Memo record(Real z, Top& top, Side& side) {
    const auto coefficients = Cell::coefficients(z);
    Memo memo;
#pragma unroll
    for (int cell = 0; cell < kCells * kCells; ++cell) {
      memo.of[cell] = Cell::memo(z, top.of[cell % kCells], side.of[cell / kCells]);
      Cell::Forward::step(coefficients, top.of[cell % kCells], side.of[cell / kCells]);
    }
    return memo;
  }

  static __device__ __forceinline__ Real step_back(Real z, const Memo& memo, AdjointTop& top,
                                                   AdjointSide& side) {
    const auto coefficients = Cell::coefficients(z);
    Real slope = -Real{};  // Adding to -0 is exact, and so compiles to nothing.
#pragma unroll
    for (int cell = kCells * kCells - 1; cell >= 0; --cell) {
      slope += Cell::sensitivity(coefficients, memo.of[cell], top.of[cell % kCells], side.of[cell / kCells]);
      Cell::Adjoint::step(coefficients, top.of[cell % kCells], side.of[cell / kCells]);
    }
    return slope;
  }

  static __device__ Peak peak(const Top& top, int /*index*/) {
    if constexpr (Cell::kIsChecked) {
      return top.of[0].largest_error;
    } else {
      return 0;
    }
  }

  static __device__ void store(const TeamWork& work, int pair, const Top& top, const Side& /*side*/,
                               const Peak* peaks) {
    const auto& last = top.of[kCells - 1];
    work.values[pair] = last.node.value;
    if constexpr (Cell::kIsChecked) {
      work.estimates[pair] = {Cell::kErrorUnit * last.error, Cell::kErrorUnit * peaks[0]};
    }
  }
};

/// Up to `kLevels` discrete levels, with the sums and so the bits of device/level_cell.inc. Entry n of a
/// state belongs to level n + 1.
template <int kLevels, bool kHasPeaks>
struct DiscreteLevels {
  static constexpr bool kIsLight = false;
  /// A row's sides are the nodes above it, so the last nodes take one more row, whose entries play no part.
  static constexpr int kExtraRows = kHasPeaks ? 1 : 0;
  static constexpr int kPeaks = kLevels;

  using Real = double;
  /// The upper half of a double. Those compare as floats do, and a float's maximum is one instruction.
  using Peak = float;
  using Levels = Several<double, kLevels>;
  struct PlainTop {
    Levels above;  ///< The terms that end in this column so far.
  };
  struct PeakedTop : PlainTop {
    Peak peaks[kLevels];
  };
  using Top = std::conditional_t<kHasPeaks, PeakedTop, PlainTop>;
  using Side = Levels;
  using Memo = Several<double, kLevels - 1>;
  using AdjointTop = Levels;
  using AdjointSide = Memo;

  static __device__ Top border_top() { return {}; }
  static __device__ Side border_side() { return {}; }
  static __device__ AdjointTop adjoint_top(const TeamWork& work, int pair) {
    AdjointTop top;
#pragma unroll
    for (int level = 1; level <= kLevels; ++level) {
      top.of[level - 1] =
          level <= work.highest_level ? work.levels.weights[pair * work.levels.weight_stride + level] : 0;
    }
    return top;
  }
  static __device__ AdjointSide adjoint_side() { return {}; }

  static __device__ __forceinline__ void step(Real z, Top& top, Side& nodes) {
#pragma unroll
    for (int index = kLevels - 1; index >= 0; --index) {
      nodes.of[index] += top.above.of[index];
      top.above.of[index] = fma(z, index > 0 ? nodes.of[max(index - 1, 0)] : 1.0, top.above.of[index]);
      if constexpr (kHasPeaks) {
        top.peaks[index] = fmaxf(top.peaks[index], fabsf(__int_as_float(__double2hiint(nodes.of[index]))));
      }
    }
  }

  static __device__ __forceinline__ Memo record(Real z, Top& top, Side& nodes) {
    Memo memo;
#pragma unroll
    for (int index = 0; index + 1 < kLevels; ++index) {
      memo.of[index] = nodes.of[index];
    }
    step(z, top, nodes);
    return memo;
  }

  static __device__ __forceinline__ Real step_back(Real z, const Memo& nodes, AdjointTop& top,
                                                   AdjointSide& side) {
    Real slope = top.of[0];
#pragma unroll
    for (int index = 0; index + 1 < kLevels; ++index) {
      slope = fma(top.of[index + 1], nodes.of[index], slope);
      top.of[index] += side.of[index];
      side.of[index] = fma(z, top.of[index + 1], side.of[index]);
    }
    return slope;
  }

  static __device__ Peak peak(const Top& top, int index) { return top.peaks[index]; }

  static __device__ void store(const TeamWork& work, int pair, const Top& /*top*/, const Side& nodes,
                               const Peak* peaks) {
    const std::int64_t first = std::int64_t{pair} * (work.highest_level + 1);
#pragma unroll
    for (int level = 0; level <= kLevels; ++level) {
      const int index = max(level - 1, 0);
      if (level <= work.highest_level) {
        work.levels.values[first + level] = level == 0 ? 1 : nodes.of[index];
        if (work.levels.peaks != nullptr) {
          work.levels.peaks[first + level] =
              level == 0 ? 1 : __hiloint2double(__float_as_int(peaks[index]), 0);
        }
      }
    }
  }
};

}  // namespace sigscope::detail::cuda
