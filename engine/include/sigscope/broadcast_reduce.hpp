// Any entrywise formula over broadcast inputs, with any reduction of the result. See docs/operators.md.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "sigscope/context.hpp"
#include "sigscope/formula.hpp"
#include "sigscope/tensor.hpp"

namespace sigscope {

/// Cheap to copy, and safe to use from several threads. The arithmetic is in float64 whatever the types. The
/// order of a reduction depends on the shapes alone, and so not on the device or the threads.
class BroadcastReduce {
 public:
  /// Of inputs, of outputs, of weights and of axes.
  static constexpr int kLimit = 8;

  /// The inputs `x0`, `x1`, ... broadcast as in NumPy. The outputs share a shape that broadcasts to the full
  /// one, and the axes that it lacks are reduced. `compute` sets `y0`, `y1`, ..., `reduce_init` sets
  /// `reduce_y0`, ..., and `reduce` folds the former into the latter, in any order and grouping. All three
  /// see the weights `w0`, .... If no axis is reduced the last two may be empty. Throws `Error`.
  static BroadcastReduce create(const Context& context, const std::vector<TensorSpec>& inputs,
                                const std::vector<TensorSpec>& outputs, int weight_count,
                                ElementType weight_type, std::string_view compute,
                                std::string_view reduce_init = {}, std::string_view reduce = {});

  /// The scratch bytes that `enqueue` needs.
  [[nodiscard]] std::size_t workspace() const;

  /// Sets each `ys[i]` to `alpha[i]` times the reduced value plus `beta[i]` times its old one, which is not
  /// read if that is 0. Empty factors are ones and zeros. On a GPU it returns before the work is done.
  void enqueue(const std::vector<Tensor>& xs, const std::vector<Tensor>& ys, const Tensor& workspace,
               const std::vector<double>& weights, const std::vector<double>& alpha,
               const std::vector<double>& beta, const Context& context) const;

  /// The same into new tensors, with the threads given to `create` or on the default stream.
  [[nodiscard]] std::vector<Tensor> operator()(const std::vector<Tensor>& xs,
                                               const std::vector<double>& weights = {}) const;

 private:
  struct Plan;
  explicit BroadcastReduce(std::shared_ptr<const Plan> plan) : plan_(std::move(plan)) {}

  std::shared_ptr<const Plan> plan_;
};

}  // namespace sigscope
