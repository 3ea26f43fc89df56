// The cells, written once for host and device.
//
// There is no include guard or namespace, because Highway compiles this text once per instruction set. The
// including file opens the namespace and supplies, for each `Real` (a scalar, or a vector of independent
// ones):
//   ScalarOf<Real>, constant<Real>(double), multiply_add(a, b, c),
// and the macros SIGSCOPE_UNROLL, for the next loop, and SIGSCOPE_HEAVY_STEP, for a long function.
//
// A cell turns the state on its top edge and the state on its left side into those on its bottom edge and
// right side, in place. That is all the sweeps and replays know of it:
//   kIsLight                        whether a step is a few operations, and so worth unrolling
//   Coefficients, coefficients(z)   what the cells of one gram entry share
//   Forward, Adjoint                each with Top, Side, border_top(), border_side() and step(); the adjoint
//   runs
//                                   from the last cell to the first
//   Memo, memo(), sensitivity()     d kernel / d z of a cell, from the states that enter it in both
//   directions
// With z = 0 a cell passes its inputs on, so grids may be padded with zeros.

#include "device/running_sum.inc"

#include "device/finite_difference.inc"

#include "device/power_series.inc"

template <class Real, class Visitor>
auto visit_cell_of(int degree, Visitor visit) {
  static_assert(kSeriesDegrees.size() == 4, "each degree needs its case");
  switch (degree) {
    case 0:
      return visit(static_cast<FiniteDifference<Real>*>(nullptr));
    case kSeriesDegrees[0]:
      return visit(static_cast<PowerSeries<Real, kSeriesDegrees[0]>*>(nullptr));
    case kSeriesDegrees[1]:
      return visit(static_cast<PowerSeries<Real, kSeriesDegrees[1]>*>(nullptr));
    case kSeriesDegrees[2]:
      return visit(static_cast<PowerSeries<Real, kSeriesDegrees[2]>*>(nullptr));
    default:
      return visit(static_cast<PowerSeries<Real, kSeriesDegrees[3]>*>(nullptr));
  }
}

/// Calls `visit` with a null pointer to the cell type that `scheme` names.
template <class Double, class Float, class Visitor>
auto visit_cell(const Scheme& scheme, Visitor visit) {
  return scheme.precision == Precision::kFloat32 ? visit_cell_of<Float>(scheme.degree, visit)
                                                 : visit_cell_of<Double>(scheme.degree, visit);
}
