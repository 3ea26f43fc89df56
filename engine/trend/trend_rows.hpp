// The steps of the trend model that treat each row alone, on either device. Every array has a value per row.
#pragma once

#include <cstdint>

#include "sigscope/entrywise.hpp"

namespace sigscope::detail {

struct Rows {
  std::int64_t count = 0;
  Memory memory = Memory::kHost;
};

/// The changepoint matrix, t >= s, times t - s: a column of `ramps` for each changepoint.
void fill_ramps(const Rows& rows, const double* times, const double* changepoints, std::int64_t count,
                double* ramps);

/// In place, cap * logistic(line).
void saturate(const Rows& rows, const double* caps, double* line);
/// In place, from the gradient with respect to that to the one with respect to the line.
void saturate_backprop(const Rows& rows, const double* caps, const double* trend, double* gradient);

/// mean = trend (1 + factor) + shift
void combine(const Rows& rows, const double* trend, const double* factor, const double* shift, double* mean);
/// The gradient with respect to the shift is `seed` itself.
void combine_backprop(const Rows& rows, const double* trend, const double* factor, const double* seed,
                      double* to_trend, double* to_factor);

void subtract(const Rows& rows, const double* first, const double* second, double* difference);

}  // namespace sigscope::detail
