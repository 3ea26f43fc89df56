#pragma once

#include <vector>

#include "plan/path_functors.hpp"
#include "plan/resident.hpp"

namespace sigscope::detail {

/// Lengths fall into classes that are an eighth apart, so that padding to the longest of a class costs
/// little.
int length_class(std::int64_t length);

/// A set of paths on a back end: transformed, lifted to features, and in groups of similar length.
class LiftedSet {
 public:
  /// Raises `*bad_input`, in the back end's memory, to 1 if a transformed coordinate is not finite.
  LiftedSet(Backend& backend, const PathBatch& batch, const Options& options, double* bad_input);

  [[nodiscard]] int size() const { return static_cast<int>(places_.size()); }
  [[nodiscard]] int groups() const { return static_cast<int>(groups_.size()); }
  [[nodiscard]] const FeatureGroup& group(int number) const {
    return groups_[static_cast<std::size_t>(number)].paths.group;
  }
  [[nodiscard]] PathPlace place_of(int path) const { return places_[static_cast<std::size_t>(path)]; }
  /// Of the transformed paths from `first` on.
  [[nodiscard]] double segments_in(std::int64_t first, std::int64_t count) const {
    return segments_before_[static_cast<std::size_t>(first + count)] -
           segments_before_[static_cast<std::size_t>(first)];
  }

  /// In the back end's memory, one per path.
  [[nodiscard]] const PathPlace* places() const { return sent_places_; }
  /// Likewise. They are measured when first asked for.
  const PathShape* shapes();
  /// Measures and fetches them on a branch of the back end, so that `shape_of` need not wait for that.
  void fetch_shapes_on(Backend& branch);
  /// These complete the work. The segments include those that pad the path.
  const PathShape& shape_of(int path);
  std::span<const SegmentShape> segments_of(int path);

  /// From here on, gradients with respect to the features add up in the groups.
  void start_gradient(bool of_sigma);
  /// Raises `*overflow` to 1 if an entry is not finite.
  void pull_back(const GradientBatch& gradient, double* overflow);
  /// Over all the paths.
  Moments moments();

 private:
  struct Group {
    GroupPaths paths;
    int first = 0;  ///< In `order_`.
    int count = 0;
    std::int64_t first_feature = 0;
    std::int64_t first_segment = 0;
  };

  struct Measures {
    Buffer<SegmentShape> segments;
    Buffer<PathShape> paths;
  };

  void form_groups(const PathBatch& batch, const Transformer& transformer, bool holds_increments);
  /// In the order of the groups.
  [[nodiscard]] std::vector<int> own_segments() const;
  [[nodiscard]] Measures measure(Backend& backend) const;
  void measure_by_formula(Backend& backend, const Group& group, SegmentShape* target) const;

  Backend& backend_;
  StaticKernel kernel_;
  std::vector<int> order_;  ///< The paths' numbers, group by group.
  ResidentPaths paths_;
  std::vector<Group> groups_;
  std::vector<PathPlace> places_;
  std::vector<double> segments_before_{0};
  std::int64_t feature_count_ = 0;
  std::int64_t segment_count_ = 0;
  Buffer<std::byte> tables_;
  const PathPlace* sent_places_ = nullptr;
  const int* sent_order_ = nullptr;
  Buffer<double> features_;
  Buffer<double> gradients_;
  Measures measures_;
  std::vector<SegmentShape> fetched_segments_;
  std::vector<PathShape> fetched_shapes_;
};

}  // namespace sigscope::detail
