#include "ui/model/pair/signed_area.hpp"

#include <cmath>
#include <numeric>

#include "ui/model/pair/space.hpp"

namespace sigscope::ui {
namespace {

/// Whether each given channel is only shifted and scaled. Lags and the clock add theirs after those.
bool keeps_shapes(const Transforms& transforms) {
  return !transforms.log && !transforms.increments && !transforms.basepoint && !transforms.lead_lag;
}

ByRole<PathPointer> paths_on_canvas(const Frame& frame, const ViewState& view) {
  return view.shows_transformed ? frame.transformed : frame.request.state.pair();
}

int last_transformed_channel(const Frame& frame) {
  return Projection::channels_of(frame.transformed) - 1;
}

/// Notes where an edge crosses the middle of each row, at the first cell to its right.
void add_crossings(const QPointF& from, const QPointF& to, Windings& steps) {
  const auto index_after = [](double place, Eigen::Index count) {
    return static_cast<Eigen::Index>(
        std::fmin(std::fmax(std::ceil(place - 0.5), 0), static_cast<double>(count)));
  };
  const double slope = (to.x() - from.x()) / (to.y() - from.y());
  const Eigen::Index end = index_after(std::max(from.y(), to.y()), steps.rows());
  for (Eigen::Index row = index_after(std::min(from.y(), to.y()), steps.rows()); row < end; ++row) {
    const double across = from.x() + slope * (static_cast<double>(row) + 0.5 - from.y());
    if (const Eigen::Index column = index_after(across, steps.cols()); column < steps.cols()) {
      steps(row, column) += to.y() > from.y() ? 1 : -1;
    }
  }
}

}  // namespace

double signed_area(const Path& path, const ByAxis<int>& channels) {
  const auto from_start = [&](int channel) {
    return path.points.col(channel).array() - path.points(0, channel);
  };
  const auto across = from_start(channels.horizontal);
  const auto up = from_start(channels.vertical);
  const Eigen::Index segments = path.length() - 1;
  return (across.head(segments) * up.tail(segments) - across.tail(segments) * up.head(segments)).sum() / 2;
}

bool has_areas(const Frame& frame) {
  return frame.has_model() && frame.model.options.has_plain_signatures() &&
         last_transformed_channel(frame) > 0;
}

std::optional<ByAxis<int>> plane_on_show(const Frame& frame, const ViewState& view) {
  const Transforms& transforms = frame.model.options.transforms;
  if (!has_areas(frame) || (!view.shows_transformed && !keeps_shapes(transforms))) {
    return std::nullopt;
  }
  const ByRole<PathPointer> paths = paths_on_canvas(frame, view);
  const Projection projection(paths, view.channels);
  const bool has_clock = transforms.time && projection.uses_times();
  const ByAxis<int> plane{
      projection.is_against_time() ? last_transformed_channel(frame) : projection.horizontal(),
      projection.vertical()};
  if ((view.space.is_shown && Space::suits(paths)) || (projection.is_against_time() && !has_clock) ||
      plane.horizontal == plane.vertical) {
    return std::nullopt;
  }
  return plane;
}

std::optional<ByAxis<int>> shaded_plane(const Frame& frame, const ViewState& view) {
  if (!view.shaded_area) {
    return std::nullopt;
  }
  const std::optional<ByAxis<int>> plane = plane_on_show(frame, view);
  return plane && in_order(*plane) == in_order(*view.shaded_area) ? plane : std::nullopt;
}

ByAxis<int> area_nearest_view(const Frame& frame, const ViewState& view) {
  const Projection projection(paths_on_canvas(frame, view), view.channels);
  const int last = last_transformed_channel(frame);
  const int across = projection.is_against_time() ? last : projection.horizontal();
  if (across == projection.vertical()) {
    return {across == last ? 0 : across, last};
  }
  return in_order({across, projection.vertical()});
}

void bring_area_on_show(const Frame& frame, ViewState& view) {
  if (!view.shaded_area) {
    return;
  }
  const ByAxis<int> area = in_order(*view.shaded_area);
  if (!has_areas(frame) || area.horizontal < 0 || area.horizontal == area.vertical ||
      area.vertical > last_transformed_channel(frame)) {
    view.shaded_area.reset();
    return;
  }
  view.space.is_shown = false;
  if (shaded_plane(frame, view)) {
    return;
  }
  const bool is_with_clock =
      frame.model.options.transforms.time && area.vertical == last_transformed_channel(frame);
  view.canvas_zoom.reset();
  view.channels = is_with_clock ? ByAxis<int>{Projection::kTime, area.horizontal} : area;
  view.shows_transformed = view.shows_transformed || !shaded_plane(frame, view);
  if (!shaded_plane(frame, view)) {
    view.channels = area;
  }
}

Windings windings_of(const QPolygonF& pixels, const QRect& area, int fineness) {
  Windings windings = Windings::Zero(area.height() * fineness, area.width() * fineness);
  const auto cell_of = [&](qsizetype point) {
    return (pixels[point % pixels.size()] - area.topLeft()) * fineness;
  };
  for (qsizetype point = 0; point < pixels.size(); ++point) {
    add_crossings(cell_of(point), cell_of(point + 1), windings);
  }
  for (auto row : windings.rowwise()) {
    std::partial_sum(row.begin(), row.end(), row.begin());
  }
  return windings;
}

}  // namespace sigscope::ui
