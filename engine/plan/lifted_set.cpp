#include "plan/lifted_set.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "solve/point_kernel.hpp"

namespace sigscope::detail {
namespace {

int class_of(const Transformer& transformer, const PathBatch& batch, int path) {
  return length_class(transformer.length(batch.paths[static_cast<std::size_t>(path)]) - 1);
}

std::vector<int> by_class_of_length(const PathBatch& batch, const Transforms& transforms) {
  const Transformer transformer(transforms, batch.channels, batch.type, nullptr);
  std::vector<int> order(batch.paths.size());
  std::iota(order.begin(), order.end(), 0);
  const auto place = [&](int path) { return std::pair(class_of(transformer, batch, path), path); };
  if (!std::ranges::is_sorted(order, {}, place)) {
    std::ranges::sort(order, {}, place);
  }
  return order;
}

}  // namespace

int length_class(std::int64_t length) {
  // Like a number with three bits after its leading one, but never finer than steps of 4.
  const auto below = static_cast<std::uint64_t>(std::max<std::int64_t>(length - 1, 0));
  const int shift = std::max(static_cast<int>(std::bit_width(below)) - 4, 2);
  return 8 * (shift - 2) + static_cast<int>(below >> shift);
}

LiftedSet::LiftedSet(Backend& backend, const PathBatch& batch, const Options& options, double* bad_input)
    : backend_(backend),
      kernel_(options.static_kernel),
      order_(by_class_of_length(batch, options.transforms)),
      paths_(backend, batch, order_),
      places_(batch.paths.size()) {
  const bool accumulates = options.levels.accumulate;
  form_groups(batch, {options.transforms, batch.channels, batch.type, nullptr},
              options.has_plain_signatures());
  const auto [maps, views, places, order, segments] =
      send(backend, tables_, channel_maps(options.transforms, batch.channels), paths_.views(), places_,
           order_, accumulates ? own_segments() : std::vector<int>());
  sent_places_ = places;
  sent_order_ = order;
  features_ = backend.allocate<double>(feature_count_);
  for (Group& group : groups_) {
    group.paths.transformer.maps = maps;
    group.paths.paths = views + group.first;
    double* features = features_.get() + group.first_feature;
    FeatureGroup& layout = group.paths.group;
    layout.data = features;
    layout.own_segments = accumulates ? segments + group.first : nullptr;
    const std::int64_t count = group.count * layout.features();
    for_each(backend.workers(), count * divide_up(layout.channels, kChannelsPerIndex),
             FillFeatures{group.paths, count, features, bad_input},
             2 * std::min(layout.channels, kChannelsPerIndex));
  }
}

void LiftedSet::form_groups(const PathBatch& batch, const Transformer& transformer, bool holds_increments) {
  // Each two groups are a launch of their own, which on a GPU costs more than padding a few paths does.
  constexpr int kFewestPathsOnGpu = 64;
  constexpr int kClassesPerDoubling = 8;
  const int fewest = backend_.workers().on_gpu ? kFewestPathsOnGpu : 0;
  for (int index = 0, first_class = 0, last_class = -1; index < size(); ++index) {
    const int path = order_[static_cast<std::size_t>(index)];
    const int own = class_of(transformer, batch, path);
    if (std::exchange(last_class, own) != own &&
        (groups_.empty() || groups_.back().count >= fewest || own > first_class + kClassesPerDoubling)) {
      first_class = own;
      const FeatureGroup layout{.channels = transformer.channels(), .holds_increments = holds_increments};
      groups_.push_back({{transformer, nullptr, layout}, index});
    }
    Group& group = groups_.back();
    std::int64_t& segments = group.paths.group.segments;
    segments = std::max(segments, transformer.length(batch.paths[static_cast<std::size_t>(path)]) - 1);
    places_[static_cast<std::size_t>(path)] = {groups() - 1, group.count++};
  }
  for (Group& group : groups_) {
    group.first_feature = std::exchange(feature_count_, feature_count_ + group.paths.line_of(group.count, 0));
    group.first_segment =
        std::exchange(segment_count_, segment_count_ + group.count * group.paths.group.segments);
  }
  for (const PathView& path : batch.paths) {
    segments_before_.push_back(segments_before_.back() + static_cast<double>(transformer.length(path) - 1));
  }
}

std::vector<int> LiftedSet::own_segments() const {
  std::vector<int> segments(order_.size());
  std::ranges::transform(order_, segments.begin(),
                         [&](int path) { return static_cast<int>(segments_in(path, 1)); });
  return segments;
}

const PathShape* LiftedSet::shapes() {
  if (!measures_.paths) {
    measures_ = measure(backend_);
  }
  return measures_.paths.get();
}

LiftedSet::Measures LiftedSet::measure(Backend& backend) const {
  constexpr int kStepsPerChannel = 16;
  Measures measures{backend.allocate<SegmentShape>(segment_count_), backend.allocate<PathShape>(size())};
  for (const Group& group : groups_) {
    const FeatureGroup& layout = group.paths.group;
    SegmentShape* segments = measures.segments.get() + group.first_segment;
    for_each(backend.workers(), group.count * layout.segments,
             MeasureSegments{group.paths, kernel_, segments}, kStepsPerChannel * layout.channels);
    if (kernel_.kind == StaticKernelKind::kFormula) {
      measure_by_formula(backend, group, segments);
    }
    for_each(backend.workers(), group.count,
             MeasurePaths{group.paths, segments, sent_order_ + group.first, measures.paths.get()},
             layout.segments);
  }
  return measures;
}

/// On the host, which spares compiling a kernel, and can say where a formula has no value.
void LiftedSet::measure_by_formula(Backend& backend, const Group& group, SegmentShape* target) const {
  const FeatureGroup& layout = group.paths.group;
  std::vector<SegmentShape> shapes = fetch(backend, target, group.count * layout.segments);
  const std::vector<double> features = fetch(backend, layout.data, group.paths.line_of(group.count, 0));
  const Eigen::Index count = layout.segments;
  for (int place = 0; place < group.count; ++place) {
    const Eigen::Map<const Eigen::MatrixXd> points(features.data() + group.paths.line_of(place, 0), count + 1,
                                                   layout.channels);
    const Eigen::ArrayXd own = kernels_between(kernel_, points, points);
    const Eigen::ArrayXd next = kernels_between(kernel_, points.bottomRows(count), points.topRows(count));
    const Eigen::ArrayXd first = kernels_between(kernel_, points, points.topRows(1));
    const Eigen::ArrayXd last = kernels_between(kernel_, points, points.bottomRows(1));
    const auto distance = [&](Eigen::Index one, Eigen::Index other, double across) {
      return std::sqrt(std::abs(second_difference(own[one], across, across, own[other])));
    };
    for (Eigen::Index start = 0; start < count; ++start) {
      SegmentShape& shape = shapes[static_cast<std::size_t>(place * count + start)];
      shape = {distance(start, start + 1, next[start]),
               std::max(distance(0, start + 1, first[start + 1]), distance(start, count, last[start])),
               std::sqrt(std::abs(own[start + 1])), shape.gain};
    }
  }
  backend.copy(target, shapes.data(), std::ssize(shapes));
}

void LiftedSet::fetch_shapes_on(Backend& branch) {
  if (fetched_shapes_.empty()) {
    fetched_shapes_ = fetch(branch, measure(branch).paths.get(), size());
  }
}

const PathShape& LiftedSet::shape_of(int path) {
  if (fetched_shapes_.empty()) {
    fetched_shapes_ = fetch(backend_, shapes(), size());
  }
  return fetched_shapes_[static_cast<std::size_t>(path)];
}

std::span<const SegmentShape> LiftedSet::segments_of(int path) {
  if (fetched_segments_.empty()) {
    shapes();
    fetched_segments_ = fetch(backend_, measures_.segments.get(), segment_count_);
  }
  const auto [number, place] = place_of(path);
  const std::int64_t count = group(number).segments;
  return {fetched_segments_.data() + groups_[static_cast<std::size_t>(number)].first_segment + place * count,
          static_cast<std::size_t>(count)};
}

void LiftedSet::start_gradient(bool of_sigma) {
  const std::int64_t count = (of_sigma ? 2 : 1) * feature_count_;
  gradients_ = backend_.allocate<double>(count);
  backend_.fill(gradients_.get(), 0, count);
  for (Group& group : groups_) {
    FeatureGroup& layout = group.paths.group;
    layout.gradient = gradients_.get() + group.first_feature;
    layout.sigma_gradient = of_sigma ? layout.gradient + feature_count_ : nullptr;
  }
}

void LiftedSet::pull_back(const GradientBatch& gradient, double* overflow) {
  ResidentGradients targets(backend_, gradient, order_);
  backend_.begin_phase(Phase::kBackward);
  for (const Group& group : groups_) {
    const std::int64_t most_points =
        group.paths.group.segments + (group.paths.transformer.increments ? 2 : 1);
    const std::int64_t count = group.count * most_points;
    const auto channels = static_cast<int>(gradient.channels);
    for_each(
        backend_.workers(), count * divide_up(channels, kChannelsPerIndex),
        PullBack{group.paths, targets.views() + group.first, gradient.type, most_points, count, overflow},
        4 * std::min(channels, kChannelsPerIndex));
  }
  targets.deliver();
}

Moments LiftedSet::moments() {
  const Buffer<Moments> of_paths = backend_.allocate<Moments>(size());
  for (const Group& group : groups_) {
    for_each(backend_.workers(), group.count, SumMoments{group.paths, of_paths.get() + group.first},
             group.paths.line_of(1, 0));
  }
  Moments total;
  for (const Moments& path : fetch(backend_, of_paths.get(), size())) {
    total = {total.of_points + path.of_points, total.of_clock + path.of_clock,
             total.of_sigma + path.of_sigma};
  }
  return total;
}

}  // namespace sigscope::detail
