// The cells, written once for host and device.
//
// There is no include guard or namespace, because Highway compiles this text once per instruction set. The
// including file opens the namespace and supplies, for each `Real` (a scalar, or a vector of independent
// ones):
//   ScalarOf<Real>, constant<Real>(double), multiply_add(a, b, c), magnitude(a), larger(a, b),
// and the macros SIGSCOPE_UNROLL, for the next loop, and SIGSCOPE_HEAVY_STEP, for a long function.
//
// A cell turns the state on its top edge and the state on its left side into those on its bottom edge and
// right side, in place. That is all the sweeps and replays know of it:
//   kIsLight, kIsChecked           whether a step is worth unrolling; whether it carries an error
//   Coefficients, coefficients(z)  what the cells of one gram entry share
//   Forward, Adjoint               each with Top, Side, border_top(), border_side() and step(); the adjoint
//                                  runs from the last cell to the first
//   Memo, memo(), sensitivity()    d kernel / d z of a cell, from the states that enter it both ways
// With z = 0 a cell passes its inputs on, so grids may be padded with zeros.

#include "device/running_sum.inc"

#include "device/finite_difference.inc"

#include "device/power_series.inc"

#include "device/checked_series.inc"

template <class Real, std::size_t kIndex = 0, class Visitor>
auto visit_cell_of(const Scheme& scheme, Visitor visit) {
  if constexpr (kIndex == kSeriesDegrees.size()) {
    return visit(static_cast<FiniteDifference<Real>*>(nullptr));
  } else {
    constexpr int kDegree = kSeriesDegrees[kIndex];
    if (scheme.degree != kDegree) {
      return visit_cell_of<Real, kIndex + 1>(scheme, visit);
    }
    // Only the degrees that the planner takes are checked.
    if constexpr (kDegree % 2 == 0 &&
                  (kDegree <= kHighestFloat32Degree || sizeof(ScalarOf<Real>) > sizeof(float))) {
      if (scheme.is_checked) {
        return visit(static_cast<CheckedSeries<Real, kDegree>*>(nullptr));
      }
    }
    return visit(static_cast<PowerSeries<Real, kDegree>*>(nullptr));
  }
}

/// Calls `visit` with a null pointer to the cell type that `scheme` names.
template <class Double, class Float, class Visitor>
auto visit_cell(const Scheme& scheme, Visitor visit) {
  return scheme.precision == Precision::kFloat32 ? visit_cell_of<Float>(scheme, visit)
                                                 : visit_cell_of<Double>(scheme, visit);
}
