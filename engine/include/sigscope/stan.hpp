// External functions for Stan programs, with reverse-mode gradients from the engine. Give this file to
// CmdStan as its USER_HEADER; see docs/stan.md. It uses only the C interface, so Stan may have another Eigen
// or compiler.
#pragma once

#include <cstdlib>
#include <memory>
#include <stan/math/rev.hpp>
#include <stdexcept>
#include <string>
#include <vector>

// Beside this file, so that Stan needs no include path.
#include "c_models.h"

namespace sigscope::for_stan {

using RowMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Stan takes a domain error for a proposal to reject, and stops at any other.
inline void check(int status) {
  if (status == SIGSCOPE_FAILURE) {
    throw std::domain_error(std::string("SigScope: ") + sigscope_last_error());
  }
  if (status != SIGSCOPE_SUCCESS) {
    throw std::invalid_argument(std::string("SigScope: ") + sigscope_last_error());
  }
}

inline int device() {
  static const int chosen = [] {
    const char* setting = std::getenv("SIGSCOPE_DEVICE");
    const std::string name = setting != nullptr ? setting : "auto";
    if (name != "auto" && name != "cpu" && name != "cuda") {
      throw std::invalid_argument("SIGSCOPE_DEVICE must be auto, cpu or cuda, not " + name);
    }
    return name == "auto" ? SIGSCOPE_DEVICE_AUTO : name == "cpu" ? SIGSCOPE_DEVICE_CPU : SIGSCOPE_DEVICE_CUDA;
  }();
  return chosen;
}

/// What Stan can differentiate with respect to, kept until the reverse pass; else nothing.
template <class Value>
auto kept(const Value& value) {
  if constexpr (stan::is_constant<Value>::value) {
    return nullptr;
  } else {
    return stan::arena_t<Value>(value);
  }
}

template <class Kept, class Gradient>
void add_to_adjoint(Kept& target, const Gradient& gradient) {
  if constexpr (!std::is_null_pointer_v<Kept>) {
    target.adj() += gradient;
  }
}

/// The data of a trend, with its copy on the device.
struct Trend {
  int growth;
  Eigen::VectorXd times;
  Eigen::VectorXd caps;
  Eigen::VectorXd changepoints;
  Eigen::MatrixXd features;
  std::vector<int> multiplicative;
  std::shared_ptr<SigscopeTrend> handle{};
};

/// Stan passes the same data at every call, which is then not sent to the device again.
template <class Times, class Caps, class Changepoints, class Features>
std::shared_ptr<SigscopeTrend> trend_for(int growth, const Times& times, const Caps& caps,
                                         const Changepoints& changepoints, const Features& features,
                                         const std::vector<int>& multiplicative) {
  constexpr std::size_t kMostKept = 16;
  thread_local std::vector<Trend> known;
  const auto same = [](const auto& one, const auto& other) {
    return one.rows() == other.rows() && one.cols() == other.cols() && one == other;
  };
  for (const Trend& trend : known) {
    if (trend.growth == growth && trend.multiplicative == multiplicative && same(trend.times, times) &&
        same(trend.caps, caps) && same(trend.changepoints, changepoints) && same(trend.features, features)) {
      return trend.handle;
    }
  }
  Trend trend{growth, times, caps, changepoints, features, multiplicative};
  const RowMatrix by_rows = features;
  const SigscopeTrendData data{growth,
                               trend.times.size(),
                               trend.times.data(),
                               trend.caps.data(),
                               trend.changepoints.size(),
                               trend.changepoints.data(),
                               by_rows.cols(),
                               by_rows.data(),
                               multiplicative.data()};
  SigscopeTrend* handle = nullptr;
  check(sigscope_trend_create(&data, device(), &handle));
  trend.handle.reset(handle, sigscope_trend_destroy);
  if (known.size() == kMostKept) {
    known.erase(known.begin());
  }
  return known.emplace_back(std::move(trend)).handle;
}

}  // namespace sigscope::for_stan

/// real sig_kernel(matrix x, matrix y, int order_x, int order_y);
/// With a negative order, it is within 1e-6 of the true value.
template <class X, class Y>
stan::return_type_t<X, Y> sig_kernel(const X& x, const Y& y, int order_x, int order_y,
                                     std::ostream* /*messages*/) {
  using namespace sigscope::for_stan;
  stan::math::check_size_match("sig_kernel", "columns of x", x.cols(), "columns of y", y.cols());
  const auto& x_once = stan::math::to_ref(x);
  const auto& y_once = stan::math::to_ref(y);
  // Stan's matrices are column-major.
  const RowMatrix x_values = stan::math::value_of(x_once);
  const RowMatrix y_values = stan::math::value_of(y_once);
  double kernel = 0;
  const auto solve = [&](double* to_x, double* to_y) {
    check(sigscope_path_kernel(x_values.data(), x.rows(), y_values.data(), y.rows(), x.cols(), order_x,
                               order_y, device(), &kernel, to_x, to_y));
  };
  if constexpr (stan::is_constant_all<X, Y>::value) {
    solve(nullptr, nullptr);
    return kernel;
  } else {
    stan::arena_t<RowMatrix> to_x(x.rows(), x.cols());
    stan::arena_t<RowMatrix> to_y(y.rows(), y.cols());
    solve(to_x.data(), to_y.data());
    return stan::math::make_callback_var(
        kernel, [to_x, to_y, x_kept = kept(x_once), y_kept = kept(y_once)](auto& result) mutable {
          add_to_adjoint(x_kept, result.adj() * to_x);
          add_to_adjoint(y_kept, result.adj() * to_y);
        });
  }
}

/// vector trend_mean(int growth, data vector t, data vector cap, data vector s, data matrix X,
///                   array[] int multiplicative, real k, real m, vector delta, vector beta);
template <class Times, class Caps, class Changepoints, class Features, class K, class M, class Delta,
          class Beta>
Eigen::Matrix<stan::return_type_t<K, M, Delta, Beta>, Eigen::Dynamic, 1> trend_mean(
    int growth, const Times& times, const Caps& caps, const Changepoints& changepoints,
    const Features& features, const std::vector<int>& multiplicative, const K& k, const M& m,
    const Delta& delta, const Beta& beta, std::ostream* /*messages*/) {
  using namespace sigscope::for_stan;
  using stan::math::check_size_match;
  using Result = Eigen::Matrix<stan::return_type_t<K, M, Delta, Beta>, Eigen::Dynamic, 1>;
  check_size_match("trend_mean", "rows of X", features.rows(), "size of t", times.size());
  check_size_match("trend_mean", "size of delta", delta.size(), "size of s", changepoints.size());
  check_size_match("trend_mean", "size of beta", beta.size(), "columns of X", features.cols());
  check_size_match("trend_mean", "size of multiplicative", multiplicative.size(), "columns of X",
                   features.cols());
  if (growth == SIGSCOPE_GROWTH_LOGISTIC) {
    check_size_match("trend_mean", "size of cap", caps.size(), "size of t", times.size());
  }
  const std::shared_ptr<SigscopeTrend> trend =
      trend_for(growth, times, caps, changepoints, features, multiplicative);
  // Any data among them become variables whose adjoints nobody reads.
  Result parameters(2 + beta.size() + delta.size());
  parameters << k, m, beta.template cast<typename Result::Scalar>(),
      delta.template cast<typename Result::Scalar>();
  const Eigen::VectorXd values = stan::math::value_of(parameters);
  Eigen::VectorXd mean(times.size());
  check(sigscope_trend_mean(trend.get(), values.data(), mean.data()));
  if constexpr (stan::is_constant<Result>::value) {
    return mean;
  } else {
    stan::arena_t<Result> result = mean;
    // Stan's arena runs no destructors, but for what is made in this way.
    const auto* held = stan::math::make_chainable_ptr(std::shared_ptr<SigscopeTrend>(trend));
    stan::math::reverse_pass_callback([held, result, inputs = kept(parameters)]() mutable {
      const Eigen::VectorXd point = inputs.val();
      const Eigen::VectorXd seed = result.adj();
      Eigen::VectorXd gradient(point.size());
      check(sigscope_trend_mean_backprop(held->get(), point.data(), seed.data(), gradient.data()));
      add_to_adjoint(inputs, gradient);
    });
    return result;
  }
}
