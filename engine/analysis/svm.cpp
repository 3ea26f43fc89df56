#include "analysis/svm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/host_memory.hpp"
#include "sigscope/error.hpp"
#include "sigscope/text.hpp"

namespace sigscope::detail {

KernelRows::KernelRows(const Eigen::Ref<const RowMatrix>& kernels)
    : width_(static_cast<std::size_t>(kernels.cols()) + 2) {
  const std::size_t count = static_cast<std::size_t>(kernels.rows()) * width_;
  if (const auto bytes = static_cast<double>(count * sizeof(svm_node)); bytes > memory_for_results()) {
    throw Error(ErrorKind::kTooLarge,
                fmt::format("learning from {} paths needs {}, which is more than half the memory",
                            kernels.cols(), format_bytes(bytes)));
  }
  nodes_.reserve(count);
  // A row is its own number from 1, its kernels, and a mark of its end.
  for (int row = 0; row < kernels.rows(); ++row) {
    nodes_.push_back({0, row + 1.0});
    for (int column = 0; column < kernels.cols(); ++column) {
      nodes_.push_back({column + 1, kernels(row, column)});
    }
    nodes_.push_back({-1, 0});
  }
}

Machine::Machine(const KernelRows& gram, std::span<const int> classes, std::span<const int> members,
                 double cost) {
  static std::once_flag silenced;
  std::call_once(silenced, [] { svm_set_print_string_function([](const char* /*news*/) {}); });
  std::vector<double> targets;
  std::vector<svm_node*> rows;
  for (const int member : members) {
    targets.push_back(classes[static_cast<std::size_t>(member)]);
    rows.push_back(const_cast<svm_node*>(gram.row(member)));  // libsvm only reads them.
  }
  const svm_problem problem{static_cast<int>(members.size()), targets.data(), rows.data()};
  svm_parameter parameters{};
  parameters.svm_type = C_SVC;
  parameters.kernel_type = PRECOMPUTED;
  parameters.cache_size = 100;  // Megabytes. This and the next two are libsvm's defaults.
  parameters.eps = 1e-3;
  parameters.shrinking = 1;
  parameters.C = cost;
  model_.reset(svm_train(&problem, &parameters));
}

Verdict Machine::judge(const svm_node* kernels, int true_class) const {
  const std::span<const int> classes(model_->label, static_cast<std::size_t>(model_->nr_class));
  std::vector<double> decisions(classes.size() * classes.size() / 2 + 1);
  Verdict verdict{static_cast<int>(svm_predict_values(model_.get(), kernels, decisions.data())),
                  std::ranges::count(classes, true_class) > 0 ? HUGE_VAL : -HUGE_VAL};
  auto decision = decisions.begin();
  for (std::size_t first = 0; first < classes.size(); ++first) {
    for (std::size_t second = first + 1; second < classes.size(); ++second, ++decision) {
      if (classes[first] == true_class || classes[second] == true_class) {
        verdict.margin = std::min(verdict.margin, classes[first] == true_class ? *decision : -*decision);
      }
    }
  }
  return verdict;
}

}  // namespace sigscope::detail
