// Part of cells.inc.

/// A sum near 1 of very many small terms. In float32 it is compensated (Kahan): on small paths each term is
/// below half an ulp, and a plain sum would stay at exactly 1.
template <class Real, bool kCompensated = sizeof(ScalarOf<Real>) == sizeof(float)>
struct RunningSum {
  Real value;

  static SIGSCOPE_HOST_DEVICE RunningSum starting_at(Real start) { return {start}; }
  SIGSCOPE_HOST_DEVICE void add(Real term) { value = value + term; }
};

template <class Real>
struct RunningSum<Real, true> {
  Real value;
  Real excess;

  static SIGSCOPE_HOST_DEVICE RunningSum starting_at(Real start) { return {start, constant<Real>(0)}; }
  SIGSCOPE_HOST_DEVICE void add(Real term) {
    const Real corrected = term - excess;
    const Real sum = value + corrected;
    excess = (sum - value) - corrected;
    value = sum;
  }
};
