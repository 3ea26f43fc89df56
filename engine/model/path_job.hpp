// Runs the core on `Path`s: their views, the gradients' matrices, the warnings, and advice after a failure.
#pragma once

#include "model/accuracy_check.hpp"
#include "model/advice.hpp"
#include "paths/channel_order.hpp"
#include "plan/executor.hpp"
#include "solve/fallback.hpp"

namespace sigscope::detail {

struct Inputs {
  std::span<const Path> x;
  std::span<const Path> y;  ///< May be empty.
  const Model& model;
};

struct PathRequest {
  std::vector<Pairs> pairs{};
  bool normalize = false;
  std::optional<GradientSides> gradient{};
  bool parameter_gradients = false;
  bool small_tiles = false;
  bool is_lenient = false;  ///< See `BatchRequest`.
  bool checks_accuracy = true;
  /// If above 0, the job finds reference values to this tolerance in place of the model's, and never fails or
  /// warns.
  double reference_tolerance = 0;
  std::size_t extra_pairs = 0;  ///< See `ExecutorOptions`.
};

struct PathResult : BatchResult {
  std::vector<Eigen::MatrixXd> gradients_x{};
  std::vector<Eigen::MatrixXd> gradients_y{};
};

class PathJob {
 public:
  /// The paths and the model must outlive it.
  PathJob(const Inputs& inputs, PathRequest request, const Progress& progress);

  [[nodiscard]] Executor& executor() { return executor_; }
  /// Solves the request's pairs.
  void solve();
  PathResult finish();

 private:
  BatchRequest batch_request();
  void check_sample();

  MatchedSets matched_;
  Inputs inputs_;  ///< With their channels matched.
  PathRequest request_;
  Options options_;
  PathBatch x_;
  PathBatch y_;
  PathResult result_;
  GradientBatch gradient_x_;
  GradientBatch gradient_y_;
  BatchRequest batch_request_;
  Executor executor_;
  std::optional<AccuracyCheck> check_;
};

/// The warnings about a job that is solved. `path_at` gives a path by its number, and the columns are the
/// rows' own set unless `has_y`.
std::vector<Warning> warnings_of(Executor& executor, const std::optional<AccuracyCheck>& check,
                                 const Summary& summary, const Model& model, bool has_y,
                                 const std::function<const Path&(PathNumber)>& path_at);

/// Calls `work`, which must be safe to repeat: again on the CPU if the GPU fails under `Device::kAuto`. A
/// failure of the core's gets the paths' names and, where one is found, a scale that works.
template <class Work>
auto guarded(const Inputs& inputs, const Progress& progress, const Work& work) {
  try {
    return surviving_the_gpu(inputs.model.options.device, work);
  } catch (const PairFailure& failure) {
    throw with_advice(failure, inputs.x, inputs.y, inputs.model, progress);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::kBadInput) {
      require_valid(inputs.x, inputs.y, inputs.model.options.transforms);
    }
    throw;
  }
}

/// A whole job, which `guarded` must call.
inline PathResult solve_paths(const Inputs& inputs, PathRequest request, const Progress& progress) {
  PathJob job(inputs, std::move(request), progress);
  job.solve();
  return job.finish();
}

/// The tolerance of the reference values that a set's errors are measured against.
double reference_tolerance_for(const Options& options);

}  // namespace sigscope::detail
