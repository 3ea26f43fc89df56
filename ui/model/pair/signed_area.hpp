// The signed area between a transformed path and its chord. That of two channels is positive where the path
// runs anticlockwise, with the earlier channel across and the later one up.
#pragma once

#include <QPolygonF>
#include <QRect>

#include "ui/model/pair/frame.hpp"

namespace sigscope::ui {

double signed_area(const Path& path, const ByAxis<int>& channels);

/// Whether the kernel is made of areas: it has plain signatures, of two channels or more.
bool has_areas(const Frame& frame);

/// The transformed channels that lie across and up the canvas. Nothing unless it shows their shape, up to
/// the scale of each, and the kernel has areas.
std::optional<ByAxis<int>> plane_on_show(const Frame& frame, const ViewState& view);
/// That plane, if it is the one whose area is to be shaded.
std::optional<ByAxis<int>> shaded_plane(const Frame& frame, const ViewState& view);
/// The area that comes nearest to the channels on show. The frame must have areas.
ByAxis<int> area_nearest_view(const Frame& frame, const ViewState& view);

/// Turns the canvas to the shaded area: on the paths as given, which can be edited, if those have its shape.
/// Drops an area that the kernel does not have.
void bring_area_on_show(const Frame& frame, ViewState& view);

/// The earlier channel first.
inline ByAxis<int> in_order(const ByAxis<int>& channels) {
  return {std::min(channels.horizontal, channels.vertical), std::max(channels.horizontal, channels.vertical)};
}

using Windings = Eigen::Array<int, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// How often a polygon, closed by its chord, runs anticlockwise on the screen round each cell of `area`,
/// which has `fineness` cells to a pixel each way. They add up to its signed area.
Windings windings_of(const QPolygonF& pixels, const QRect& area, int fineness);

}  // namespace sigscope::ui
