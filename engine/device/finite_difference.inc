// Part of cells.inc.

/// The second-order scheme
///   k[i+1][j+1] = (k[i+1][j] + k[i][j+1]) (1 + z/2 + z²/12) - k[i][j] (1 - z²/12)
/// in increment form. With the rise u = k[i+1][j] - k[i][j] carried along the row,
///   u += (z/2 + z²/12) (u + k[i][j+1]) + (z/2 + z²/6) k[i][j],   k[i+1][j+1] = k[i][j+1] + u,
/// so 1 + z/2 is never rounded, which at high orders would lose most of z.
template <class RealType>
struct FiniteDifference {
  using Real = RealType;
  static constexpr bool kIsLight = true;
  static constexpr bool kIsChecked = false;
  static constexpr int kTerms = 0;

  struct Coefficients {
    Real edge;    ///< z/2 + z²/12
    Real corner;  ///< z/2 + z²/6
  };

  static SIGSCOPE_HOST_DEVICE Coefficients coefficients(Real z) {
    const Real half = constant<Real>(0.5);
    return {z * multiply_add(z, constant<Real>(1.0 / 12), half),
            z * multiply_add(z, constant<Real>(1.0 / 6), half)};
  }

  struct Forward {
    static constexpr bool kReversed = false;

    struct Top {
      RunningSum<Real> node;  ///< k[i][j+1]
    };
    struct Side {
      Real rise;    ///< u
      Real corner;  ///< k[i][j]
    };

    static SIGSCOPE_HOST_DEVICE Top border_top() {
      return {RunningSum<Real>::starting_at(constant<Real>(1))};
    }
    static SIGSCOPE_HOST_DEVICE Side border_side() { return {constant<Real>(0), constant<Real>(1)}; }

    static SIGSCOPE_HOST_DEVICE void step(const Coefficients& cell, Top& top, Side& side) {
      side.rise = multiply_add(cell.edge, side.rise + top.node.value,
                               multiply_add(cell.corner, side.corner, side.rise));
      side.corner = top.node.value;
      top.node.add(side.rise);
    }
  };

  /// The exact transpose of `Forward`; each member is the kernel's derivative with respect to its namesake.
  /// It is an increment form too, with the long sum running along the row.
  struct Adjoint {
    static constexpr bool kReversed = true;

    struct Top {
      Real node;
    };
    struct Side {
      RunningSum<Real> rise;
      Real corner;
    };

    // The kernel is 1 plus the rises that leave the last column.
    static SIGSCOPE_HOST_DEVICE Top border_top() { return {constant<Real>(0)}; }
    static SIGSCOPE_HOST_DEVICE Side border_side() {
      return {RunningSum<Real>::starting_at(constant<Real>(1)), constant<Real>(0)};
    }

    static SIGSCOPE_HOST_DEVICE void step(const Coefficients& cell, Top& top, Side& side) {
      const Real weight = side.rise.value + top.node;
      const Real increment = multiply_add(cell.edge, weight, top.node);
      top.node = increment + side.corner;
      side.corner = cell.corner * weight;
      side.rise.add(increment);
    }
  };

  /// d (the new rise) / d z.
  using Memo = Real;

  static SIGSCOPE_HOST_DEVICE Memo memo(Real z, const typename Forward::Top& top,
                                        const typename Forward::Side& side) {
    const Real half = constant<Real>(0.5);
    return multiply_add(multiply_add(z, constant<Real>(1.0 / 6), half), side.rise + top.node.value,
                        multiply_add(z, constant<Real>(1.0 / 3), half) * side.corner);
  }

  static SIGSCOPE_HOST_DEVICE Real sensitivity(const Coefficients& /*cell*/, const Memo& memo,
                                               const typename Adjoint::Top& top,
                                               const typename Adjoint::Side& side) {
    return memo * (side.rise.value + top.node);
  }
};
