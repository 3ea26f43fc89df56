#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

#include "model/job.hpp"

namespace sigscope::detail {

/// A set's transformed paths, in groups of similar length so that padding costs little.
class GroupedSet {
 public:
  struct Group {
    std::vector<int> members;  ///< Indices into the set.
    double longest_segment = 0;
  };

  GroupedSet(std::span<const Path> paths, const Model& model, int order);

  [[nodiscard]] int size() const { return static_cast<int>(paths_.size()); }
  [[nodiscard]] const Refined& path(int index) const { return paths_[static_cast<std::size_t>(index)]; }
  [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }
  /// The path with the longest segment, where the numerical error is likely to be largest.
  [[nodiscard]] int roughest() const { return roughest_; }
  [[nodiscard]] double total_steps() const;

  /// A path's group, and its place among that group's members.
  [[nodiscard]] std::pair<std::size_t, int> place_of(int index) const {
    return places_[static_cast<std::size_t>(index)];
  }

 private:
  std::vector<Refined> paths_;
  std::vector<Group> groups_;
  std::vector<std::pair<std::size_t, int>> places_;
  int roughest_ = 0;
};

/// A set on a job's back end, with the gradient gathered so far for each of its transformed paths.
struct LiftedSet {
  const GroupedSet& paths;
  std::vector<FeatureSet> features;  ///< One per group.
  std::vector<Eigen::MatrixXd> gradients;

  LiftedSet(Job& job, const GroupedSet& set);
};

/// Pairs between a group of one set and a group of another, as places in those groups.
struct Batch {
  std::size_t x_group = 0;
  std::size_t y_group = 0;
  PairList pairs{};
};

/// Returns a kernel per pair. With a weight per pair it also adds to the gradients of both sets, which may be
/// one.
std::vector<double> solve_batch(Job& job, LiftedSet& x, LiftedSet& y, const Batch& batch,
                                std::span<const double> weights = {});

}  // namespace sigscope::detail
