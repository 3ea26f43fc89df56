#include "analysis/minimize.hpp"

#include <lbfgs.h>

#include <cmath>
#include <exception>
#include <memory>
#include <vector>

namespace sigscope::detail {
namespace {

/// What the library's callbacks share. No exception may pass through its C frames.
class Search {
 public:
  Search(const Objective& objective, const Eigen::VectorXd& start, const Descent& descent)
      : best{start}, objective_(objective), descent_(descent), gradient_(start.size()) {
    best.value = objective(start, gradient_) + descent.sparsity * start.tail(descent.sparse).lpNorm<1>();
    values_.push_back(best.value);
    is_over = is_at_end();
  }

  /// From the best point, with no memory of the curvature.
  void run() {
    constexpr int kMemory = 40;
    constexpr int kMostHalvings = 80;
    const auto size = static_cast<int>(best.point.size());
    lbfgs_parameter_t parameters;
    lbfgs_parameter_init(&parameters);
    parameters.m = kMemory;
    parameters.epsilon = 0;
    // The default line search interpolates, and so cannot back off from an infinite value.
    parameters.linesearch = LBFGS_LINESEARCH_BACKTRACKING_WOLFE;
    parameters.max_linesearch = kMostHalvings;
    parameters.orthantwise_c = descent_.sparse > 0 ? descent_.sparsity : 0;
    parameters.orthantwise_start = size - static_cast<int>(descent_.sparse);
    parameters.orthantwise_end = size;
    const std::unique_ptr<double, decltype(&lbfgs_free)> point(lbfgs_malloc(size), lbfgs_free);
    if (!point) {
      throw std::bad_alloc();
    }
    Eigen::VectorXd::Map(point.get(), size) = best.point;
    if (lbfgs(size, point.get(), nullptr, evaluate, take_step, this, &parameters) == LBFGSERR_OUTOFMEMORY) {
      throw std::bad_alloc();
    }
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

  Minimum best;
  bool is_over = false;

 private:
  template <class Work>
  void guarded(const Work& work) noexcept {
    try {
      if (!failure_) {
        work();
      }
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  static double evaluate(void* instance, const double* point, double* gradient, int /*padded_size*/,
                         double /*step*/) {
    Search& search = *static_cast<Search*>(instance);
    const Eigen::Index size = search.gradient_.size();
    double value = HUGE_VAL;
    search.guarded([&] { value = search.objective_(Eigen::VectorXd::Map(point, size), search.gradient_); });
    const bool is_sound = std::isfinite(value) && search.gradient_.allFinite();
    Eigen::VectorXd::Map(gradient, size) = is_sound ? search.gradient_ : Eigen::VectorXd::Zero(size).eval();
    return is_sound ? value : HUGE_VAL;
  }

  static int take_step(void* instance, const double* point, const double* /*gradient*/, double value,
                       double /*point_norm*/, double /*gradient_norm*/, double /*step*/, int /*padded_size*/,
                       int /*iteration*/, int /*evaluations*/) {
    Search& search = *static_cast<Search*>(instance);
    // Rounding can let the library take a step that gains nothing.
    const bool gains = value < search.best.value;
    if (gains) {
      search.guarded([&] { search.accept(point, value); });
    }
    return gains && !search.is_over && !search.failure_ ? 0 : 1;
  }

  void accept(const double* point, double value) {
    best.point = Eigen::VectorXd::Map(point, best.point.size());
    best.value = value;
    ++best.steps;
    values_.push_back(value);
    is_over = is_at_end();
    if (descent_.on_step) {
      descent_.on_step(best.steps, best.point, value);
    }
  }

  bool is_at_end() {
    const bool is_slow = best.steps >= descent_.patience &&
                         values_[static_cast<std::size_t>(best.steps - descent_.patience)] - best.value <
                             descent_.least_gain + descent_.least_share * std::abs(best.value);
    if (is_slow || best.value <= descent_.low_enough || best.point.size() == 0) {
      best.ending = Ending::kSettled;
    } else if (best.steps >= descent_.most_steps) {
      best.ending = Ending::kOutOfSteps;
    }
    return best.ending != Ending::kNoDescent;
  }

  const Objective& objective_;
  const Descent& descent_;
  Eigen::VectorXd gradient_;
  std::vector<double> values_;
  std::exception_ptr failure_;
};

}  // namespace

Minimum minimize(const Objective& objective, const Eigen::VectorXd& start, const Descent& descent) {
  Search search(objective, start, descent);
  // A line search that fails is mostly the fault of the remembered curvature.
  for (int before = -1; !search.is_over && search.best.steps > before;) {
    before = search.best.steps;
    search.run();
  }
  return search.best;
}

}  // namespace sigscope::detail
