#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "sigscope/error.hpp"
#include "sigscope/formula.hpp"

namespace sigscope {

enum class Device { kAuto, kCpu, kCuda };
/// `kAuto` is the series, with a degree for each pair that meets the tolerance.
enum class Solver { kFiniteDifference, kSeries, kAuto };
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
inline constexpr std::array kSolvers{Solver::kFiniteDifference, Solver::kSeries, Solver::kAuto};
/// Any other degree is rounded up to one of these.
inline constexpr std::array kSeriesDegrees{2, 4, 5, 6, 8, 12, 16};
/// An order that is not given.
inline constexpr int kNoOrder = -1;
inline constexpr int kMaxOrder = 20;
inline constexpr int kMaxPower = 64;
inline constexpr int kMaxLevel = 32;
inline constexpr int kMaxLags = 64;
/// With an order or a degree given, an estimated error above this is warned of.
inline constexpr double kToleratedError = 0.01;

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
  bool increments = false;   ///< The steps as points, each at the time of its end.
  int lags = 1;              ///< Copies of each channel. A delayed one waits at the first point.
  int lag_step = 1;          ///< Points from one copy to the next.
  bool standardize = false;  ///< By each channel's mean and deviation over all the paths compared.
  double scale = 1;
  bool basepoint = false;  ///< Add a first point at the origin.
  bool lead_lag = false;
  bool time = false;  ///< Add a last channel, `clock`, from 0 to `time_weight`.
  double time_weight = 1;
  /// Per channel, lagged copies included. If given, standardising uses these and not the paths' own, so that
  /// two paths of a set keep the kernel that they have there.
  std::vector<double> mean{};
  std::vector<double> deviation{};

  bool operator==(const Transforms&) const = default;
};

/// The kernel cut at a level. Level m is the inner product of the two signatures' m-th terms.
struct Levels {
  std::optional<int> highest{};   ///< Empty for the whole kernel.
  std::vector<double> weights{};  ///< From level 0 to the highest; empty for ones.
  /// Each level as a similarity, and then the weighted mean of those from level 1.
  bool normalize = false;
  /// Sums over strictly increasing segments, as Király and Oberhauser's kernel does, in place of the
  /// integrals along the piecewise linear paths.
  bool discrete = false;
  /// Each segment steps by its lifted end point, in place of the change in that. The gram is then the static
  /// kernel itself, and the levels compare subsequences of points.
  bool accumulate = false;

  [[nodiscard]] double weight(int level) const {
    return weights.empty() ? 1 : weights.at(static_cast<std::size_t>(level));
  }
  bool operator==(const Levels&) const = default;
};

/// What is asked for. fields.hpp describes each member.
struct Options {
  Transforms transforms{};
  StaticKernel static_kernel{};
  /// Each segment of X is split into 2^order_x steps, and each of Y into 2^order_y. Under `Solver::kAuto`
  /// they only say how fine the grid is.
  int order_x = kNoOrder;
  int order_y = kNoOrder;

  /// Choices left to `fit_model`, which overrides the matching value above.
  bool auto_scale = false;
  bool auto_sigma = false;

  Precision precision = Precision::kFloat64;
  /// If empty, it is finite differences where an order and no tolerance is given, and else `kAuto`.
  std::optional<Solver> solver{};
  int degree = 8;  ///< Of `Solver::kSeries`.
  /// The error allowed, as a share of the result or of 1 if that is larger; 0 for the default, 1e-6 or in
  /// float32 1e-4. With finite differences, `fit_model` raises the orders until it is met.
  double tolerance = 0;
  bool normalize = false;  ///< Whether a command gives similarities in place of kernels.
  /// Levels are exact sums in float64, so with them the solver is `kAuto` whatever is asked.
  Levels levels{};

  Device device = Device::kAuto;
  int threads = 0;  ///< CPU threads; 0 for all.
  /// Work that needs more scratch memory than this is done piece by piece; 0 for the device's default.
  std::size_t workspace_bytes = 0;

  /// Whether the signatures are those of the transformed paths themselves, and not of a lift of them.
  [[nodiscard]] bool has_plain_signatures() const {
    return static_kernel.kind == StaticKernelKind::kLinear && !levels.accumulate;
  }
  /// Throws `Error`, naming the first option that is out of range.
  void validate() const;
  void apply(const Remedy& remedy);
  bool operator==(const Options&) const = default;
};

/// How options have the PDE solved, with nothing left open.
struct Method {
  Solver solver = Solver::kAuto;
  int order_x = 0;
  int order_y = 0;
  int degree = 0;  ///< One of `kSeriesDegrees` under `Solver::kSeries`, and else 0.
  Precision precision = Precision::kFloat64;
  double tolerance = 0;    ///< Above 0 under `Solver::kAuto`.
  bool is_strict = false;  ///< The tolerance was given, so that a result which misses it is refused.

  [[nodiscard]] bool is_automatic() const { return solver == Solver::kAuto; }
  bool operator==(const Method&) const = default;
};

Method method_of(const Options& options);

}  // namespace sigscope
