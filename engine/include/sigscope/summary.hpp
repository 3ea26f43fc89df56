#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "sigscope/error.hpp"
#include "sigscope/options.hpp"

namespace sigscope {

enum class Phase { kTransfer, kGram, kForward, kBackward, kView };
inline constexpr std::array kPhases{Phase::kTransfer, Phase::kGram, Phase::kForward, Phase::kBackward,
                                    Phase::kView};
std::string_view name_of(Phase phase);

/// Milliseconds per phase: from CUDA events on a GPU, else from the steady clock.
class PhaseTimes {
 public:
  double& operator[](Phase phase) { return milliseconds_.at(static_cast<std::size_t>(phase)); }
  double operator[](Phase phase) const { return milliseconds_.at(static_cast<std::size_t>(phase)); }

 private:
  std::array<double, kPhases.size()> milliseconds_{};
};

enum class WarningKind {
  kInaccurate,
  kNearOne,
  kHuge,
  kDominantChannel,
  kOneChannel,
  kNotPositive,
  kShuffledChannels,
  kGpuFailed,
  kIndefinite,
  kAllAlike,
  kAllUnlike,
  kIndefiniteFormula
};

/// A result that is what was asked for, but probably not what was meant, or not computed where it was meant
/// to be.
struct Warning {
  WarningKind kind;
  std::string message;
  Remedy remedy{};
};

/// How a result was computed.
struct Summary {
  Device device = Device::kCpu;  ///< The one really used; never `kAuto`.
  std::string device_name;
  PhaseTimes phase_milliseconds;
  double total_milliseconds = 0;  ///< The whole call, by the wall clock.
  double cells = 0;               ///< In all the grids solved.
  std::size_t peak_bytes = 0;     ///< Scratch memory on the device.
  std::vector<Warning> warnings;
  /// Under `Solver::kAuto`: the largest estimated error, as a share of its result or of 1 if that is larger,
  /// and the highest degree that a pair needed.
  double error = 0;
  int degree = 0;

  [[nodiscard]] double cells_per_second() const {
    return total_milliseconds > 0 ? 1e3 * cells / total_milliseconds : 0;
  }
};

/// Called now and then, on the calling thread, with the share of the work done. Returning false cancels the
/// call, which then throws an `Error` of kind `kCancelled`.
using Progress = std::function<bool(double fraction)>;

/// Reports to `progress`, which may be empty.
inline void throw_if_cancelled(const Progress& progress, double fraction) {
  if (progress && !progress(fraction)) {
    throw Error(ErrorKind::kCancelled, "cancelled");
  }
}

}  // namespace sigscope
