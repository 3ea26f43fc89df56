#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "sigscope/error.hpp"
#include "sigscope/formula.hpp"

namespace sigscope {

enum class Device { kAuto, kCpu, kCuda };
enum class Solver { kFiniteDifference, kSeries };
enum class Precision { kFloat64, kFloat32 };
enum class StaticKernelKind {
  kLinear,
  kRbf,
  kMatern12,
  kMatern32,
  kMatern52,
  kRationalQuadratic,
  kPolynomial,
  kFormula
};

inline constexpr std::array kDevices{Device::kAuto, Device::kCpu, Device::kCuda};
/// The built-in ones.
inline constexpr std::array kStaticKernelKinds{
    StaticKernelKind::kLinear,    StaticKernelKind::kRbf,      StaticKernelKind::kMatern12,
    StaticKernelKind::kMatern32,  StaticKernelKind::kMatern52, StaticKernelKind::kRationalQuadratic,
    StaticKernelKind::kPolynomial};
inline constexpr std::array kSolvers{Solver::kFiniteDifference, Solver::kSeries};
/// Any other degree is rounded up to one of these.
inline constexpr std::array kSeriesDegrees{5, 8, 12, 16};
inline constexpr int kMaxOrder = 20;
inline constexpr int kMaxPower = 64;

/// Each order makes four times the cells, and divides their z and the error by about four. The count is whole
/// but not limited to `kMaxOrder`, and is infinite if `factor` is.
double orders_to_divide_by(double factor);

/// The names used on the command line and in exported files.
std::string_view name_of(Device device);
std::string_view name_of(Solver solver);
std::string_view name_of(StaticKernelKind kind);
/// The definition, as text, since libraries differ on what the width means.
std::string_view formula_of(StaticKernelKind kind);

/// The kernel on points that the signature kernel is built on.
struct StaticKernel {
  StaticKernelKind kind = StaticKernelKind::kLinear;
  double sigma = 1;         ///< Width of the radial kernels, and a formula's parameter.
  double alpha = 1;         ///< Rational quadratic only.
  double gamma = 1;         ///< Polynomial only.
  int power = 3;            ///< Polynomial only.
  KernelFormula formula{};  ///< For `kFormula`.

  /// Whether it is one of the built-in kernels that depend on the distance between points alone.
  [[nodiscard]] constexpr bool is_radial() const {
    return kind != StaticKernelKind::kLinear && kind != StaticKernelKind::kPolynomial &&
           kind != StaticKernelKind::kFormula;
  }
  /// Whether sigma has any effect.
  [[nodiscard]] bool has_width() const {
    return is_radial() || (kind == StaticKernelKind::kFormula && formula.uses_sigma());
  }
  bool operator==(const StaticKernel&) const = default;
};

/// Applied to each path in the order of the members.
struct Transforms {
  bool log = false;
  bool rebase = false;       ///< Subtract the path's first point.
  bool standardize = false;  ///< By each channel's mean and deviation over all the paths compared.
  double scale = 1;
  bool basepoint = false;  ///< Add a first point at the origin.
  bool lead_lag = false;
  bool time = false;  ///< Add a last channel, `clock`, from 0 to `time_weight`.
  double time_weight = 1;
  /// Per channel. If given, standardising uses these and not the paths' own, so that two paths of a set keep
  /// the kernel that they have there.
  std::vector<double> mean{};
  std::vector<double> deviation{};

  bool operator==(const Transforms&) const = default;
};

struct Options {
  Transforms transforms{};
  StaticKernel static_kernel{};
  /// Each segment of X is split into 2^order_x steps, and each of Y into 2^order_y.
  int order_x = 0;
  int order_y = 0;

  /// Choices left to `fit_model`, which overrides the matching value above.
  bool auto_scale = false;
  bool auto_sigma = false;
  bool auto_order = false;

  Precision precision = Precision::kFloat64;
  Solver solver = Solver::kFiniteDifference;
  int degree = 8;  ///< Of the series.
  /// If above 0, `fit_model` picks the cheapest order or degree whose error is at most this share of the
  /// result, or of 1 if that is larger. The orders above are then the least that it uses.
  double tolerance = 0;
  bool auto_solver = false;  ///< Lets the tolerance choose the solver too.
  bool normalize = false;    ///< Makes the tolerance apply to similarities and not to kernels.

  Device device = Device::kAuto;
  int threads = 0;  ///< CPU threads; 0 for all.
  /// Work that needs more scratch memory than this is done piece by piece; 0 for the device's default.
  std::size_t workspace_bytes = 0;

  /// Throws `Error`, naming the first option that is out of range.
  void validate() const;
  void apply(const Remedy& remedy);
  bool operator==(const Options&) const = default;
};

}  // namespace sigscope
