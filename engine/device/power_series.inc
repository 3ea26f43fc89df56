// Part of cells.inc.

/// The exact solution on a cell of constant z, k(s, t) = Σ c[p][q] s^p t^q with c[p][q] = z c[p-1][q-1] / (p
/// q), cut off above `kDegree` in either variable. An edge holds its polynomial as derivatives at its start,
/// which turns crossing the cell into two short convolutions.
template <class RealType, int kDegree>
struct PowerSeries {
  using Real = RealType;
  static constexpr bool kIsLight = false;
  static constexpr bool kIsChecked = false;
  static constexpr int kTerms = kDegree;

  /// Entry n belongs to order n + 1.
  struct Terms {
    Real of[kDegree];
  };

  struct Coefficients {
    Real z;
  };

  static SIGSCOPE_HOST_DEVICE Coefficients coefficients(Real z) { return {z}; }

  static SIGSCOPE_HOST_DEVICE Real inverse_factorial(int order) {
    return constant<Real>(inverse_factorial_of(order));
  }

  /// z^n and z^n / n! for n from 1, or their derivatives.
  struct Powers {
    Terms plain;
    Terms scaled;
  };

  static SIGSCOPE_HOST_DEVICE Powers powers_of(Real z) {
    Powers powers;
    SIGSCOPE_UNROLL
    for (int index = 0; index < kDegree; ++index) {
      powers.plain.of[index] = index == 0 ? z : powers.plain.of[index > 0 ? index - 1 : 0] * z;
      powers.scaled.of[index] = powers.plain.of[index] * inverse_factorial(index + 1);
    }
    return powers;
  }

  static SIGSCOPE_HOST_DEVICE Powers slopes_of(Real z) {
    Powers slopes;
    Real power = constant<Real>(1);
    SIGSCOPE_UNROLL
    for (int index = 0; index < kDegree; ++index) {
      slopes.plain.of[index] = power * constant<Real>(index + 1);
      slopes.scaled.of[index] = power * inverse_factorial(index);
      power = power * z;
    }
    return slopes;
  }

  /// `start` plus what an edge gains on its way across the cell, from itself, the other edge and their
  /// corner.
  static SIGSCOPE_HOST_DEVICE Terms crossed(const Powers& powers, Terms start, const Terms& own,
                                            const Terms& other, Real corner) {
    SIGSCOPE_UNROLL
    for (int index = 0; index < kDegree; ++index) {
      Real gain = corner * inverse_factorial(index + 1);
      SIGSCOPE_UNROLL
      for (int term = 0; index + term + 1 < kDegree; ++term) {
        gain = multiply_add(other.of[term], inverse_factorial(index + term + 2), gain);
      }
      Real sum = multiply_add(gain, powers.plain.of[index], start.of[index]);
      SIGSCOPE_UNROLL
      for (int term = 0; term < index; ++term) {
        sum = multiply_add(own.of[term], powers.scaled.of[index - term - 1], sum);
      }
      start.of[index] = sum;
    }
    return start;
  }

  /// The transpose of `crossed`, for both edges: the derivative with respect to `own` on the way in.
  static SIGSCOPE_HOST_DEVICE Terms crossed_back(const Powers& powers, const Terms& own, const Terms& other) {
    Terms result = own;
    SIGSCOPE_UNROLL
    for (int index = 0; index < kDegree; ++index) {
      SIGSCOPE_UNROLL
      for (int term = 0; index + term + 1 < kDegree; ++term) {
        result.of[index] = multiply_add(own.of[index + term + 1], powers.scaled.of[term], result.of[index]);
        result.of[index] = multiply_add(other.of[term] * powers.plain.of[term],
                                        inverse_factorial(index + term + 2), result.of[index]);
      }
    }
    return result;
  }

  static SIGSCOPE_HOST_DEVICE Terms zeros() {
    Terms terms;
    SIGSCOPE_UNROLL
    for (int index = 0; index < kDegree; ++index) {
      terms.of[index] = constant<Real>(0);
    }
    return terms;
  }

  /// `terms` plus `weight` times the derivative of an edge's rise with respect to its terms.
  static SIGSCOPE_HOST_DEVICE Terms with_rise(Terms terms, Real weight) {
    SIGSCOPE_UNROLL
    for (int index = 0; index < kDegree; ++index) {
      terms.of[index] = multiply_add(weight, inverse_factorial(index + 1), terms.of[index]);
    }
    return terms;
  }

  /// From the small terms to the large.
  static SIGSCOPE_HOST_DEVICE Real dot(const Terms& first, const Terms& second) {
    Real sum = first.of[kDegree - 1] * second.of[kDegree - 1];
    SIGSCOPE_UNROLL
    for (int index = kDegree - 2; index >= 0; --index) {
      sum = multiply_add(first.of[index], second.of[index], sum);
    }
    return sum;
  }

  struct Forward {
    static constexpr bool kReversed = false;

    struct Top {
      RunningSum<Real> node;  ///< At the end of the edge.
      Terms terms;
    };
    struct Side {
      Real corner;
      Terms terms;
    };

    static SIGSCOPE_HOST_DEVICE Top border_top() {
      return {RunningSum<Real>::starting_at(constant<Real>(1)), zeros()};
    }
    static SIGSCOPE_HOST_DEVICE Side border_side() { return {constant<Real>(1), zeros()}; }

    static SIGSCOPE_HEAVY_STEP void step(const Coefficients& cell, Top& top, Side& side) {
      cross(powers_of(cell.z), top, side);
    }

    static SIGSCOPE_HOST_DEVICE void cross(const Powers& powers, Top& top, Side& side) {
      const Terms bottom = crossed(powers, top.terms, top.terms, side.terms, side.corner);
      side.terms = crossed(powers, side.terms, side.terms, top.terms, side.corner);
      top.terms = bottom;
      side.corner = top.node.value;
      top.node.add(dot(side.terms, with_rise(zeros(), constant<Real>(1))));
    }
  };

  /// The exact transpose of `Forward`; each member is the kernel's derivative with respect to its namesake.
  struct Adjoint {
    static constexpr bool kReversed = true;

    struct Top {
      Real node;
      Terms terms;
    };
    struct Side {
      Real corner;
      Terms terms;
    };

    // The kernel is 1 plus the rises of the sides that leave the last column.
    static SIGSCOPE_HOST_DEVICE Top border_top() { return {constant<Real>(0), zeros()}; }
    static SIGSCOPE_HOST_DEVICE Side border_side() {
      return {constant<Real>(0), with_rise(zeros(), constant<Real>(1))};
    }

    static SIGSCOPE_HEAVY_STEP void step(const Coefficients& cell, Top& top, Side& side) {
      const Powers powers = powers_of(cell.z);
      const Terms right = with_rise(side.terms, top.node);
      top.node = top.node + side.corner;
      side.corner = dot(powers.scaled, top.terms) + dot(powers.scaled, right);
      side.terms = crossed_back(powers, right, top.terms);
      top.terms = crossed_back(powers, top.terms, right);
    }
  };

  /// The derivatives of the two outgoing edges with respect to z.
  struct Memo {
    Terms bottom;
    Terms right;
  };

  static SIGSCOPE_HEAVY_STEP Memo memo(Real z, const typename Forward::Top& top,
                                       const typename Forward::Side& side) {
    const Powers slopes = slopes_of(z);
    return {crossed(slopes, zeros(), top.terms, side.terms, side.corner),
            crossed(slopes, zeros(), side.terms, top.terms, side.corner)};
  }

  static SIGSCOPE_HOST_DEVICE Real sensitivity(const Coefficients& /*cell*/, const Memo& memo,
                                               const typename Adjoint::Top& top,
                                               const typename Adjoint::Side& side) {
    return dot(memo.bottom, top.terms) + dot(memo.right, with_rise(side.terms, top.node));
  }
};
