#pragma once

#include "operators/products.hpp"
#include "sigscope/tensor.hpp"
#include "sigscope/trend.hpp"
#include "trend/trend_rows.hpp"

namespace sigscope::detail {

/// The fixed inputs of the mean, all scaled.
struct TrendData {
  Growth growth = Growth::kLinear;
  Eigen::VectorXd times{};
  Eigen::VectorXd caps{};  ///< For logistic growth.
  Eigen::VectorXd changepoints{};
  Eigen::MatrixXd features{};
  std::vector<Effect> effects{};  ///< Of each feature.
  Eigen::VectorXd values{};       ///< For `squares`.
};

/// Throws `Error` if so many changepoints and features would not fit in memory.
void require_room_for_trend(Eigen::Index rows, Eigen::Index columns);

/// The model's mean and its adjoint. The data stays on the device, and a call moves only the parameters and
/// its result. Parameters and gradients are in the order k, m, beta, delta. For one thread.
class TrendMean {
 public:
  /// `Device::kAuto` takes the GPU for data that is large enough to repay it.
  TrendMean(const TrendData& data, Device device);

  [[nodiscard]] Device device() const {
    return rows_.memory == Memory::kDevice ? Device::kCuda : Device::kCpu;
  }
  [[nodiscard]] Eigen::Index rows() const { return rows_.count; }
  [[nodiscard]] Eigen::Index features() const { return std::ssize(order_); }
  [[nodiscard]] Eigen::Index parameters() const { return 2 + features() + changepoints_; }

  TrendCurves curves(const Eigen::VectorXd& parameters);
  /// Of the sum of `seed` times the mean.
  Eigen::VectorXd gradient(const Eigen::VectorXd& parameters, const Eigen::VectorXd& seed);
  /// Half the sum of the squared residuals, and its gradient.
  double squares(const Eigen::VectorXd& parameters, Eigen::VectorXd& gradient);

 private:
  enum Work { kCaps, kValues, kTrend, kFactor, kShift, kMean, kSeed, kToTrend, kToFactor, kWorkColumns };

  [[nodiscard]] double* work(Work column) const {
    return static_cast<double*>(work_.writable_data()) + column * rows_.count;
  }
  [[nodiscard]] Columns design(Eigen::Index first, Eigen::Index count) const;
  /// The columns of the line, the factor and the shift, as the first and the count of each.
  [[nodiscard]] std::array<std::pair<Eigen::Index, Eigen::Index>, 3> groups() const;
  void upload(const double* source, Eigen::Index count, double* target) const;
  [[nodiscard]] Eigen::VectorXd download(const double* source, Eigen::Index count) const;
  void forward(const Eigen::VectorXd& parameters);
  /// From `kSeed`. After the gradient comes the seed's sum of squares.
  Eigen::VectorXd backward(const Eigen::VectorXd& parameters);

  Growth growth_;
  Rows rows_;
  Eigen::Index changepoints_;
  Eigen::Index factors_;             ///< How many features multiply.
  std::vector<Eigen::Index> order_;  ///< The features, with those first.
  Tensor design_;                    ///< The columns t, 1, the ramps and the features.
  Tensor work_;
  Tensor weights_;  ///< One for each column, and one to spare.
};

}  // namespace sigscope::detail
