#include "model/path_job.hpp"

#include <algorithm>

#include "model/diagnosis.hpp"
#include "paths/transforms.hpp"
#include "spec/stages.hpp"

namespace sigscope::detail {
namespace {

/// The core finds points that are not finite as it reads them, which spares a pass over them here.
PathBatch views_of(std::span<const Path> paths, std::span<const Path> others) {
  PathBatch batch{.channels = paths.empty() ? 0 : paths.front().channels()};
  batch.paths.reserve(paths.size());
  for (const Path& path : paths) {
    if (path.points.size() == 0 || !path.times.empty()) {
      path.validate();
    }
    require_same_channels(others.empty() ? paths.front() : others.front(), path);
    batch.paths.push_back(view_of(path));
  }
  return batch;
}

GradientBatch gradients_for(std::span<const Path> paths, bool is_wanted,
                            std::vector<Eigen::MatrixXd>& matrices) {
  GradientBatch batch;
  matrices.reserve(is_wanted ? paths.size() : 0);
  for (const Path& path : paths.first(is_wanted ? paths.size() : 0)) {
    batch.channels = path.channels();
    batch.paths.push_back(
        {matrices.emplace_back(path.length(), path.channels()).data(), path.length(), 1, path.length()});
  }
  return batch;
}

Options options_for(const Model& model, const PathRequest& request) {
  return request.reference_tolerance > 0 ? for_reference(frozen(model), request.reference_tolerance)
                                         : frozen(model);
}

int roughest_in(LiftedSet& set) {
  int roughest = 0;
  for (int path = 1; path < set.size(); ++path) {
    roughest = set.shape_of(path).longest > set.shape_of(roughest).longest ? path : roughest;
  }
  return roughest;
}

}  // namespace

PathJob::PathJob(const Inputs& inputs, PathRequest request, const Progress& progress)
    : matched_(inputs.x, inputs.y, inputs.model.channel_names),
      inputs_{matched_.x(), matched_.y(), inputs.model},
      request_(std::move(request)),
      options_(options_for(inputs.model, request_)),
      x_(views_of(inputs_.x, {})),
      y_(views_of(inputs_.y, inputs_.x)),
      gradient_x_(gradients_for(inputs.x, request_.gradient && request_.gradient != GradientSides::kY,
                                result_.gradients_x)),
      gradient_y_(gradients_for(inputs.y, request_.gradient && request_.gradient != GradientSides::kX,
                                result_.gradients_y)),
      batch_request_(batch_request()),
      executor_(x_, y_, options_, batch_request_, context_of(options_), progress, {request_.extra_pairs}) {}

BatchRequest PathJob::batch_request() {
  return {std::move(request_.pairs),
          request_.normalize,
          gradient_x_.paths.empty() ? nullptr : &gradient_x_,
          gradient_y_.paths.empty() ? nullptr : &gradient_y_,
          request_.parameter_gradients,
          request_.small_tiles,
          request_.is_lenient || request_.reference_tolerance > 0};
}

void PathJob::solve() {
  if (request_.checks_accuracy && !method_of(options_).is_automatic()) {
    check_.emplace(x_, y_, options_, batch_request_, executor_);
    executor_.meanwhile([this] { check_sample(); });
  }
  for (Pairs& pairs : batch_request_.pairs) {
    executor_.solve(pairs);
  }
}

void PathJob::check_sample() {
  if (check_) {
    check_->solve_reference(executor_.job().cancellation());
  }
}

PathResult PathJob::finish() {
  const auto start = std::chrono::steady_clock::now();
  static_cast<BatchResult&>(result_) = executor_.finish();
  matched_.restore(result_.gradients_x, result_.gradients_y);
  Summary& summary = result_.summary;
  const double before = summary.total_milliseconds - milliseconds_since(start);
  if (request_.reference_tolerance == 0) {
    check_sample();
    std::vector<Warning> warnings = warnings_of(
        executor_, check_, summary, inputs_.model, !inputs_.y.empty(), [&](PathNumber path) -> const Path& {
          return (path.side == Side::kX ? inputs_.x : inputs_.y)[static_cast<std::size_t>(path.number)];
        });
    if (const std::optional<Warning>& by_position = matched_.warning()) {
      warnings.push_back(*by_position);
    }
    summary.warnings.insert(summary.warnings.begin(), warnings.begin(), warnings.end());
  }
  summary.total_milliseconds = before + milliseconds_since(start);
  return std::move(result_);
}

std::vector<Warning> warnings_of(Executor& executor, const std::optional<AccuracyCheck>& check,
                                 const Summary& summary, const Model& model, bool has_y,
                                 const std::function<const Path&(PathNumber)>& path_at) {
  const auto roughest = [&](Side side) {
    LiftedSet& set = executor.paths(side);
    const int number = roughest_in(set);
    return MeasuredPath{path_at({side, number}), set.shape_of(number).reach};
  };
  std::vector<Warning> warnings = diagnose(roughest(Side::kX), roughest(has_y ? Side::kY : Side::kX), model,
                                           executor.farthest_from_one());
  if (const auto inaccurate = check ? check->warning() : rounding_warning(summary, model)) {
    warnings.push_back(*inaccurate);
  }
  return warnings;
}

double reference_tolerance_for(const Options& options) {
  constexpr double kUsual = 1e-10;
  return options.tolerance > 0 ? std::min(kUsual, options.tolerance / 100) : kUsual;
}

}  // namespace sigscope::detail
