#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sigscope/summary.hpp"

namespace sigscope {

struct Measurement {
  char name = 0;  ///< The case's letter.
  std::string job{};
  std::int64_t pairs = 0;
  std::int64_t length = 0;
  int order = 0;
  double cells = 0;

  double median_milliseconds = 0;  ///< With the data on the device.
  double spread_milliseconds = 0;  ///< From the lower quartile to the upper.
  double call_milliseconds =
      0;  ///< From paths, the median with preparing and transferring them; else the same.
  /// The least that the bytes to be moved or the arithmetic would take, at the rates measured in the same
  /// run.
  double floor_milliseconds = 0;
  /// The finite-difference scheme as a plain double loop on one CPU core, timed on a sample and scaled to as
  /// many cells.
  double baseline_milliseconds = 0;
  std::size_t peak_bytes = 0;
};

struct BenchmarkReport {
  std::string device_name;
  double bytes_per_second = 0;       ///< Read plus written, in a large copy.
  double operations_per_second = 0;  ///< A multiply-add counts as one.
  std::vector<Measurement> measurements;
};

/// Times the cases of docs/performance.md that `letters` names, or else those that suit the device. Of the
/// options, the device, the threads and the precision count.
BenchmarkReport run_benchmark(const Options& options, const std::string& letters = {},
                              const Progress& progress = {});

}  // namespace sigscope
