#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <functional>

#include "sigscope/grid_image.hpp"
#include "sigscope/model.hpp"

namespace sigscope {

GridShape grid_shape(const Path& x, const Path& y, const Options& options);

/// Any window, of a grid of any size: only the tiles under it are rebuilt.
GridImage grid_window(const Path& x, const Path& y, const Model& model, const GridWindow& window,
                      const Progress& progress = {});

/// Throws an `Error` that gives the grid's size and the largest order that would fit, unless the grid fits in
/// `available_bytes` at `bytes_per_node`. `place` names where it would go.
void require_room_for_grid(const Path& x, const Path& y, const Options& options, double bytes_per_node,
                           double available_bytes, const std::string& place);

/// The whole of k_grid. Refused, before allocating, if it would not fit in memory.
RowMatrix full_grid(const Path& x, const Path& y, const Model& model, const Progress& progress = {});

/// Hands over the whole of k_grid from top to bottom, a band of rows at a time.
using BandConsumer = std::function<void(const Eigen::Map<const RowMatrix>& band)>;
Summary stream_grid(const Path& x, const Path& y, const Model& model, const BandConsumer& consumer,
                    const Progress& progress = {});

/// The static kernel's second differences over the transformed paths' segments.
RowMatrix gram_matrix(const Path& x, const Path& y, const Model& model);

/// d kernel / d gram.
RowMatrix gram_gradient(const Path& x, const Path& y, const Model& model, const Progress& progress = {});

}  // namespace sigscope
