// The solves and fills that layers are made of, each over a window and in bounded memory.
#pragma once

#include <Eigen/Core>
#include <functional>
#include <span>

#include "model/grid_job.hpp"

namespace sigscope::detail {

struct Region {
  NodeAxis rows;
  NodeAxis columns;
};

/// Takes the entries of one row, from `first_column` on.
using RunConsumer =
    std::function<void(std::int64_t row, std::int64_t first_column, std::span<const double> values)>;

/// The rows of a window of k_grid, solved as they are asked for, so that two grids can be read side by side.
class GridRows {
 public:
  GridRows(const Options& options, const RefinedPair& pair, const GridPlan& plan, const Region& region);

  /// Rows must be asked for from top to bottom. Each is valid until the next call.
  Eigen::Map<const Eigen::ArrayXd> row(std::int64_t index, const Progress& progress);
  [[nodiscard]] double fraction_done() const { return solve_.fraction_done(); }

 private:
  GridJob job_;
  Problem problem_;
  const double* band_ = nullptr;
  NodeAxis band_rows_;
  BandedNodes nodes_;
  SteppedSolve solve_;
};

/// The kernel of each prefix of a path with itself.
Eigen::ArrayXd own_diagonal(const Options& options, const Refined& path, const Progress& progress);

/// From top to bottom, in whole rows of the region.
void gram_runs(const Options& options, const RefinedPair& pair, const Region& region,
               const RunConsumer& consumer, const Progress& progress);

/// Block by block, from the last to the first.
void sensitivity_runs(const Options& options, const RefinedPair& pair, const Region& region,
                      const RunConsumer& consumer, const Progress& progress);

}  // namespace sigscope::detail
