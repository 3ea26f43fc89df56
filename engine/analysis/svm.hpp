// libsvm on a Gram matrix that is already known.
#pragma once

#include <libsvm/svm.h>

#include <memory>
#include <span>
#include <vector>

#include "sigscope/grid.hpp"

namespace sigscope::detail {

/// Some paths' kernels with the training paths, as libsvm reads them.
class KernelRows {
 public:
  /// Throws `Error` if they would not fit.
  explicit KernelRows(const Eigen::Ref<const RowMatrix>& kernels);

  [[nodiscard]] const svm_node* row(int path) const {
    return &nodes_[static_cast<std::size_t>(path) * width_];
  }

 private:
  std::size_t width_;
  std::vector<svm_node> nodes_;
};

struct Verdict {
  int predicted = 0;
  /// The least by which the true class wins against another; 1 is the edge of the machine's margin.
  double margin = 0;
};

/// One against one, for any number of classes. Several may be trained at once.
class Machine {
 public:
  /// Learns the `classes` of the `members` of a Gram matrix, which must outlive it.
  Machine(const KernelRows& gram, std::span<const int> classes, std::span<const int> members, double cost);

  [[nodiscard]] Verdict judge(const svm_node* kernels, int true_class = -1) const;

 private:
  struct Release {
    void operator()(svm_model* model) const { svm_free_and_destroy_model(&model); }
  };

  std::unique_ptr<svm_model, Release> model_;
};

}  // namespace sigscope::detail
