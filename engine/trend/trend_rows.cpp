// nvcc compiles this, through trend_rows.cu, in a build with CUDA.
#include "trend/trend_rows.hpp"

#include <cmath>

namespace sigscope::detail {
namespace {

template <class Value>
MatrixView<Value> view_of(const Rows& rows, Value* values) {
  return {values, 1, rows.count, rows.count, 1, rows.memory};
}

struct Ramp {
  SIGSCOPE_HOST_DEVICE double operator()(double time, double changepoint) const {
    return time >= changepoint ? time - changepoint : 0;
  }
};

struct Saturation {
  SIGSCOPE_HOST_DEVICE double operator()(double cap, double line) const {
    return cap / (1 + std::exp(-line));
  }
  SIGSCOPE_HOST_DEVICE double operator()(double cap, double trend, double seed) const {
    return seed * trend * (1 - trend / cap);
  }
};

struct Combination {
  SIGSCOPE_HOST_DEVICE double operator()(double trend, double factor, double shift) const {
    return trend * (1 + factor) + shift;
  }
  SIGSCOPE_HOST_DEVICE void operator()(double trend, double factor, double seed, double& to_trend,
                                       double& to_factor) const {
    to_trend = seed * (1 + factor);
    to_factor = seed * trend;
  }
};

struct Difference {
  SIGSCOPE_HOST_DEVICE double operator()(double first, double second) const { return first - second; }
};

}  // namespace

void fill_ramps(const Rows& rows, const double* times, const double* changepoints, std::int64_t count,
                double* ramps) {
  zip(MatrixView<const double>{times, count, rows.count, 0, 1, rows.memory},
      MatrixView<const double>{changepoints, count, rows.count, 1, 0, rows.memory},
      MatrixView<double>{ramps, count, rows.count, rows.count, 1, rows.memory}, Ramp());
}

void saturate(const Rows& rows, const double* caps, double* line) {
  zip(view_of(rows, caps), view_of(rows, line), view_of(rows, line), Saturation());
}

void saturate_backprop(const Rows& rows, const double* caps, const double* trend, double* gradient) {
  zip(view_of(rows, caps), view_of(rows, trend), view_of(rows, gradient), view_of(rows, gradient),
      Saturation());
}

void combine(const Rows& rows, const double* trend, const double* factor, const double* shift, double* mean) {
  zip(view_of(rows, trend), view_of(rows, factor), view_of(rows, shift), view_of(rows, mean), Combination());
}

void combine_backprop(const Rows& rows, const double* trend, const double* factor, const double* seed,
                      double* to_trend, double* to_factor) {
  binary_backprop(view_of(rows, trend), view_of(rows, factor), view_of(rows, seed), view_of(rows, to_trend),
                  view_of(rows, to_factor), Combination());
}

void subtract(const Rows& rows, const double* first, const double* second, double* difference) {
  zip(view_of(rows, first), view_of(rows, second), view_of(rows, difference), Difference());
}

}  // namespace sigscope::detail
