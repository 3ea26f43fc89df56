#pragma once

#include <map>
#include <span>
#include <vector>

#include "analysis/learning/aspects.hpp"
#include "sigscope/model.hpp"

namespace sigscope::detail {

/// Makes these paths its landmarks, in every aspect that its kernels have.
void set_landmarks(Predictor& predictor, const Originals& landmarks);

/// The weighted mean of the similarities that a predictor's kernels give with its landmarks.
class MeanKernel {
 public:
  /// The predictor must outlive it.
  explicit MeanKernel(const Predictor& predictor);

  RowMatrix among_landmarks(const Progress& progress);
  /// A row per path. It needs little memory beyond the result.
  RowMatrix with_landmarks(const Originals& paths, const Progress& progress);
  /// What the predictor's coefficients make of those rows, which are never all held.
  Eigen::MatrixXd outputs_of(const Originals& paths, const Progress& progress);

  /// Of all that has been solved.
  [[nodiscard]] const Summary& summary() const { return summary_; }

 private:
  /// With no paths, it is of the landmarks themselves.
  RowMatrix mean_of(std::span<const Path* const> paths, const Progress& progress);

  const Predictor& predictor_;
  std::map<Aspect, PathSet> landmarks_;  ///< As the kernels take them.
  std::vector<Model> models_;
  Summary summary_;
};

}  // namespace sigscope::detail
