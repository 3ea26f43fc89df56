// What the benchmark's times are set against, and how it takes them.
#pragma once

#include <functional>
#include <vector>

#include "device/backend.hpp"

namespace sigscope::detail {

double milliseconds_of(const std::function<void()>& action);

/// Sorted results of `sample`, after one that is discarded: many if it is quick, and three at least.
std::vector<double> repeated(const std::function<double()>& sample);

inline double median_of(const std::vector<double>& sorted) {
  return sorted[sorted.size() / 2];
}

double copy_bytes_per_second(Backend& backend);
double operations_per_second(Backend& backend);

/// Milliseconds per cell of the scheme written as a plain double loop.
struct Baseline {
  double value;
  double grid;
  double backprop;
};

Baseline measure_baseline();

}  // namespace sigscope::detail
