#include "model/lifted_set.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "base/cpu_threads.hpp"
#include "paths/transforms.hpp"
#include "solve/segment_sizes.hpp"

namespace sigscope::detail {
namespace {

/// Bounds the lists of pairs, and the work of finding which pairs share a path.
constexpr std::size_t kLargestGroup = 512;

bool pads_little(Eigen::Index shortest, Eigen::Index length) {
  return length <= shortest + shortest / 8 + 4;
}

void add_gradients(LiftedSet& set, std::size_t group, const std::vector<Eigen::MatrixXd>& gradients) {
  const std::vector<int>& members = set.paths.groups()[group].members;
  for (std::size_t place = 0; place < members.size(); ++place) {
    Eigen::MatrixXd& total = set.gradients[static_cast<std::size_t>(members[place])];
    total = total.size() == 0 ? gradients[place] : total + gradients[place];
  }
}

}  // namespace

GroupedSet::GroupedSet(std::span<const Path> paths, const Model& model, int order)
    : paths_(paths.size()), places_(paths.size()) {
  std::vector<double> longest(paths.size());
  cpu::run_on(model.options.threads, [&] {
    tbb::parallel_for(std::size_t{0}, paths.size(), [&](std::size_t index) {
      require_same_channels(paths.front(), paths[index]);
      paths_[index] = {transformed_points(paths[index], model), order};
      longest[index] = longest_segment(model.options.static_kernel, paths_[index].points);
    });
  });
  roughest_ = static_cast<int>(std::ranges::max_element(longest) - longest.begin());

  std::vector<int> by_length(paths.size());
  std::iota(by_length.begin(), by_length.end(), 0);
  std::ranges::sort(by_length, {}, [&](int index) { return std::pair(path(index).points.rows(), index); });
  for (const int index : by_length) {
    if (groups_.empty() || groups_.back().members.size() == kLargestGroup ||
        !pads_little(path(groups_.back().members.front()).points.rows(), path(index).points.rows())) {
      groups_.emplace_back();
    }
    Group& group = groups_.back();
    places_[static_cast<std::size_t>(index)] = {groups_.size() - 1, static_cast<int>(group.members.size())};
    group.members.push_back(index);
    group.longest_segment = std::max(group.longest_segment, longest[static_cast<std::size_t>(index)]);
  }
}

double GroupedSet::total_steps() const {
  return std::accumulate(paths_.begin(), paths_.end(), 0.0, [](double sum, const Refined& path) {
    return sum + static_cast<double>(path.steps());
  });
}

LiftedSet::LiftedSet(Job& job, const GroupedSet& set)
    : paths(set), gradients(static_cast<std::size_t>(set.size())) {
  for (const GroupedSet::Group& group : set.groups()) {
    std::vector<const Eigen::MatrixXd*> points(group.members.size());
    std::ranges::transform(group.members, points.begin(), [&](int index) { return &set.path(index).points; });
    features.emplace_back(job.backend(), job.options().static_kernel, points);
  }
}

std::vector<double> solve_batch(Job& job, LiftedSet& x, LiftedSet& y, const Batch& batch,
                                std::span<const double> weights) {
  PathSource source(job.backend(), job.options().static_kernel, x.features[batch.x_group],
                    y.features[batch.y_group], batch.pairs);
  Problem problem = problem_of(
      job.options(), source, x.paths.path(0).order, y.paths.path(0).order,
      x.paths.groups()[batch.x_group].longest_segment * y.paths.groups()[batch.y_group].longest_segment);
  problem.pairs = std::ssize(batch.pairs.x);
  std::vector<double> values(batch.pairs.x.size());
  std::optional<PointGradientSink> sink;
  job.solve(problem, source,
            {.values = values.data(),
             .gradient = weights.empty() ? nullptr : &sink.emplace(job.backend(), source),
             .weights = weights.data()});
  if (sink) {
    const PointGradientSink::Gradients gradients = sink->download();
    add_gradients(x, batch.x_group, gradients.x);
    add_gradients(y, batch.y_group, gradients.y);
  }
  return values;
}

}  // namespace sigscope::detail
