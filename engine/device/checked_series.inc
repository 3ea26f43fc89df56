// Part of cells.inc.

/// The series, with an estimate of its error at every node. It runs forwards only, and its nodes have the
/// bits of the plain series'.
///
/// The error obeys the kernel's own PDE, with what each cell drops as a source. Solving that by finite
/// differences keeps the signs and the growth of the errors, where a sum of their sizes would be a hundred
/// times too large on rough paths, and far too small on a grid that rises and falls.
template <class RealType, int kDegree>
struct CheckedSeries {
  using Real = RealType;
  using Series = PowerSeries<Real, kDegree>;
  using Coefficients = typename Series::Coefficients;
  using Adjoint = typename Series::Adjoint;
  using Memo = typename Series::Memo;
  static constexpr bool kIsLight = false;
  static constexpr bool kIsChecked = true;
  static constexpr int kTerms = kDegree;

  /// The errors are carried in this unit, 1 / (degree + 1)!, which every dropped term has as a factor.
  static constexpr double kErrorUnit = inverse_factorial_of(kDegree + 1);
  static constexpr double kRounding =
      rounding_source(sizeof(ScalarOf<Real>) == sizeof(float) ? Precision::kFloat32 : Precision::kFloat64);

  static SIGSCOPE_HOST_DEVICE Coefficients coefficients(Real z) { return {z}; }

  struct Forward {
    static constexpr bool kReversed = false;

    struct Top : Series::Forward::Top {
      Real error;
      Real largest_error;  ///< In this column so far.
    };
    struct Side : Series::Forward::Side {
      Real error_rise;
      Real error_corner;
    };

    static SIGSCOPE_HOST_DEVICE Top border_top() {
      return {Series::Forward::border_top(), constant<Real>(0), constant<Real>(0)};
    }
    static SIGSCOPE_HOST_DEVICE Side border_side() {
      return {Series::Forward::border_side(), constant<Real>(0), constant<Real>(0)};
    }

    static SIGSCOPE_HEAVY_STEP void step(const Coefficients& cell, Top& top, Side& side) {
      const typename Series::Powers powers = Series::powers_of(cell.z);
      // The terms of total degree kDegree + 1 in the rise across this cell.
      const Real of_corner = multiply_add(powers.plain.of[kDegree - 1] * cell.z, constant<Real>(kErrorUnit),
                                          magnitude(cell.z) * constant<Real>(kRounding / kErrorUnit));
      Real rise = multiply_add(of_corner, side.corner, side.error_rise);
      SIGSCOPE_UNROLL
      for (int term = 0; term < kDegree; ++term) {
        rise = multiply_add(top.terms.of[term] + side.terms.of[term], powers.scaled.of[kDegree - 1 - term],
                            rise);
      }
      const auto weights = FiniteDifference<Real>::coefficients(cell.z);
      side.error_rise = multiply_add(weights.edge, side.error_rise + top.error,
                                     multiply_add(weights.corner, side.error_corner, rise));
      side.error_corner = top.error;
      top.error = top.error + side.error_rise;
      top.largest_error = larger(top.largest_error, magnitude(top.error));
      Series::Forward::cross(powers, top, side);
    }
  };
};
