#include "sigscope/layers.hpp"

#include <algorithm>
#include <optional>

#include "layers/layer_rows.hpp"
#include "layers/reductions.hpp"

namespace sigscope {
namespace {

using detail::GridRows;
using detail::Refined;
using detail::RefinedPair;
using detail::Region;
using detail::RunConsumer;
using detail::surviving_the_gpu;

LayerAxis axis_along(LayerKind kind, const Refined& path, const Refined& earlier) {
  if (kind == LayerKind::kGram || kind == LayerKind::kSensitivity) {
    return {path.points.rows() - 1, 0, true};
  }
  const int order = std::min(path.order, earlier.order);
  return {((std::min(path.points.rows(), earlier.points.rows()) - 1) << order) + 1, order};
}

/// The same nodes in a grid that is `shift` orders finer, with those between them.
detail::NodeAxis refined_axis(const detail::NodeAxis& axis, int shift) {
  return {axis.begin << shift, ((axis.end - 1) << shift) + 1};
}

/// Whatever the options are, their error is then far above this one's.
Options yardstick_for(Options options) {
  options.degree = options.solver == Solver::kSeries ? kSeriesDegrees.back() : Options().degree;
  options.solver = Solver::kSeries;
  options.precision = Precision::kFloat64;
  return options;
}

/// With floats the closure needs no allocation, which the static analyser would take for a leak.
Progress share_of(const Progress& progress, float from, float to) {
  return progress ? [=, &progress](double fraction) { return progress(std::lerp(from, to, fraction)); }
                  : Progress();
}

GridImage grid_image(const Options& options, const RefinedPair& pair, const GridWindow& window,
                     const Progress& progress) {
  return solve_alone(options, pair.x, pair.y, {.kernel = false, .window = &window}, progress).image;
}

/// One grid, read on the nodes of a layer that may be coarser.
class Operand {
 public:
  Operand(const Options& options, const RefinedPair& pair, const Region& region, const LayerAxis& rows,
          const LayerAxis& columns, int extra_split = 0)
      : row_shift_(pair.x.order - rows.order),
        column_shift_(pair.y.order - columns.order),
        width_(region.columns.bins()),
        grid_(options, pair,
              {refined_axis(region.rows, row_shift_), refined_axis(region.columns, column_shift_)},
              extra_split) {}

  Eigen::Map<const Eigen::ArrayXd, 0, Eigen::InnerStride<>> row(std::int64_t index,
                                                                const Progress& progress) {
    return {grid_.row(index << row_shift_, progress).data(), width_,
            Eigen::InnerStride<>(Eigen::Index{1} << column_shift_)};
  }
  [[nodiscard]] double fraction_done() const { return grid_.fraction_done(); }

 private:
  int row_shift_;
  int column_shift_;
  std::int64_t width_;
  GridRows grid_;
};

}  // namespace

class Layer::Source {
 public:
  Source(LayerKind layer, const Path& x, const Path& y, const Model& model, const ModelledPair* earlier,
         const Progress& progress)
      : kind(layer),
        options(model.options),
        pair(x, y, model),
        other_options_(earlier != nullptr ? earlier->model.options : yardstick_for(options)),
        other_(earlier != nullptr ? RefinedPair(earlier->x, earlier->y, earlier->model) : pair) {
    rows = axis_along(kind, pair.x, other_.x);
    columns = axis_along(kind, pair.y, other_.y);
    if (rows.size == 0 || columns.size == 0) {
      throw Error(ErrorKind::kBadInput, "a path of one point has no segments, so this layer is empty");
    }
    if (kind == LayerKind::kSimilarity) {
      row_factors_ = prefix_factors(pair.x, share_of(progress, 0, 0.5F));
      column_factors_ = prefix_factors(pair.y, share_of(progress, 0.5F, 1));
    }
    if (kind != LayerKind::kGrid && GridShape{rows.size, columns.size}.nodes() <= most_held()) {
      held_ = kind == LayerKind::kSensitivity ? gram_gradient(x, y, model, progress)
                                              : gathered(region_of({}), progress);
    }
  }

  [[nodiscard]] Region region_of(const GridWindow& window) const {
    const ImageAxis down = detail::binned(window.rows, rows.size);
    const ImageAxis across = detail::binned(window.columns, columns.size);
    return {{down.begin, down.end}, {across.begin, across.end}};
  }

  [[nodiscard]] bool runs_in_order() const { return kind != LayerKind::kSensitivity || held_.size() > 0; }

  void for_each_run(const Region& region, const RunConsumer& consumer, const Progress& progress) const {
    if (held_.size() > 0) {
      for (std::int64_t row = region.rows.begin; row < region.rows.end; ++row) {
        consumer(row, region.columns.begin,
                 {&held_(row, region.columns.begin), static_cast<std::size_t>(region.columns.bins())});
      }
    } else if (rows.of_segments) {
      (kind == LayerKind::kGram ? detail::gram_runs : detail::sensitivity_runs)(options, pair, region,
                                                                                consumer, progress);
    } else {
      node_runs(region, consumer, progress);
    }
  }

  [[nodiscard]] RowMatrix gathered(const Region& region, const Progress& progress) const {
    RowMatrix entries = detail::allocate_matrix(name_of(kind), region.rows.bins(), region.columns.bins());
    const auto store = [&](std::int64_t row, std::int64_t first_column, std::span<const double> values) {
      std::ranges::copy(values, &entries(row - region.rows.begin, first_column - region.columns.begin));
    };
    for_each_run(region, store, progress);
    return entries;
  }

  [[nodiscard]] bool is_worth_sketching(const Region& region) const {
    constexpr double kTimesHeld = 16;
    const bool has_same_nodes = pair.x.order == other_.x.order && pair.y.order == other_.y.order;
    return kind != LayerKind::kGrid && !rows.of_segments && has_same_nodes && extra_split() == 0 &&
           GridShape{region.rows.bins(), region.columns.bins()}.nodes() > kTimesHeld * most_held() &&
           detail::Job(options, pair.cells(), {}).backend().device() == Device::kCuda;
  }

  /// `window` must lie within the layer, so that both grids cut it into the same bins.
  [[nodiscard]] GridImage sketch(const GridWindow& window, const Progress& progress) const {
    GridImage image = grid_image(options, pair, window, share_of(progress, 0, 0.2F));
    if (kind == LayerKind::kSimilarity) {
      const auto factor_at = [&](Eigen::Index row, Eigen::Index column) {
        return row_factors_[image.rows.sampled_node(row)] *
               column_factors_[image.columns.sampled_node(column)];
      };
      image.samples.array() *=
          RowMatrix::NullaryExpr(image.samples.rows(), image.samples.cols(), factor_at).array();
    } else {
      image.samples -= grid_image(other_options_, other_, window, share_of(progress, 0.2F, 1)).samples;
    }
    image.lowest = image.highest = image.samples;
    return image;
  }

  LayerKind kind;
  Options options;
  RefinedPair pair;
  LayerAxis rows;
  LayerAxis columns;

 private:
  /// In entries.
  [[nodiscard]] double most_held() const {
    constexpr std::size_t kUsualBytes = std::size_t{64} << 20;
    return static_cast<double>(options.workspace_bytes > 0 ? options.workspace_bytes : kUsualBytes) /
           sizeof(double);
  }

  /// A series may have the highest degree already, and is then bettered only by smaller cells.
  [[nodiscard]] int extra_split() const {
    return kind == LayerKind::kError && options.solver == Solver::kSeries ? 1 : 0;
  }

  [[nodiscard]] Eigen::ArrayXd prefix_factors(const Refined& path, const Progress& progress) const {
    return detail::own_diagonal(options, path, progress).unaryExpr([](double kernel) -> double {
      return kernel > 0 && std::isfinite(kernel) ? 1 / std::sqrt(kernel) : NAN;
    });
  }

  void node_runs(const Region& region, const RunConsumer& consumer, const Progress& progress) const {
    Operand grid(options, pair, region, rows, columns);
    std::optional<Operand> other;
    if (kind == LayerKind::kError || kind == LayerKind::kDifference) {
      other.emplace(other_options_, other_, region, rows, columns, extra_split());
    }
    const Progress overall = [&](double) {
      return !progress || progress(other ? other->fraction_done() : grid.fraction_done());
    };
    Eigen::ArrayXd values;
    for (std::int64_t row = region.rows.begin; row < region.rows.end; ++row) {
      values = grid.row(row, overall);
      if (other) {
        values -= other->row(row, overall);
      } else if (kind == LayerKind::kSimilarity) {
        values *= row_factors_[row] * column_factors_.segment(region.columns.begin, values.size());
      }
      consumer(row, region.columns.begin, {values.data(), static_cast<std::size_t>(values.size())});
    }
  }

  /// What the error or the difference subtracts.
  Options other_options_;
  RefinedPair other_;
  Eigen::ArrayXd row_factors_;
  Eigen::ArrayXd column_factors_;
  RowMatrix held_;
};

std::string_view name_of(LayerKind kind) {
  constexpr std::array kNames{"k_grid", "gram", "sensitivity", "similarity", "error", "difference"};
  return kNames.at(static_cast<std::size_t>(kind));
}

Layer::Layer(LayerKind kind, const Path& x, const Path& y, const Model& model, const ModelledPair* earlier,
             const Progress& progress) {
  if (kind == LayerKind::kDifference && earlier == nullptr) {
    throw Error(ErrorKind::kInvalidOption, "the difference needs an earlier result to be pinned");
  }
  source_ = surviving_the_gpu(model.options, [&] {
    return std::make_shared<Source>(kind, x, y, model, kind == LayerKind::kDifference ? earlier : nullptr,
                                    progress);
  });
}

LayerKind Layer::kind() const {
  return source_->kind;
}

const LayerAxis& Layer::rows() const {
  return source_->rows;
}

const LayerAxis& Layer::columns() const {
  return source_->columns;
}

GridShape Layer::shape_of(const GridWindow& window) const {
  const Region region = source_->region_of(window);
  return {region.rows.bins(), region.columns.bins()};
}

GridImage Layer::image(const GridWindow& window, const Progress& progress) const {
  if (kind() == LayerKind::kGrid) {
    return grid_image(source_->options, source_->pair, window, progress);  // Shrunk on the device.
  }
  return surviving_the_gpu(source_->options, [&] {
    detail::Pooler pooler(detail::binned(window.rows, rows().size),
                          detail::binned(window.columns, columns().size));
    source_->for_each_run(source_->region_of(window), std::bind_front(&detail::Pooler::add, &pooler),
                          progress);
    return pooler.take();
  });
}

std::optional<GridImage> Layer::sketch(const GridWindow& window, const Progress& progress) const {
  const Region region = source_->region_of(window);
  if (!surviving_the_gpu(source_->options, [&] { return source_->is_worth_sketching(region); })) {
    return std::nullopt;
  }
  return source_->sketch({{region.rows.begin, region.rows.end, window.rows.resolution},
                          {region.columns.begin, region.columns.end, window.columns.resolution}},
                         progress);
}

LayerStatistics Layer::statistics(const GridWindow& window, const Progress& progress) const {
  return surviving_the_gpu(source_->options, [&] {
    detail::Tally tally;
    source_->for_each_run(source_->region_of(window), std::bind_front(&detail::Tally::add, &tally), progress);
    return tally.statistics();
  });
}

void Layer::stream(const GridWindow& window, const std::function<void(std::span<const double>)>& consumer,
                   const Progress& progress) const {
  const Region region = source_->region_of(window);
  if (source_->runs_in_order()) {
    std::int64_t next_row = region.rows.begin;
    const auto pass_on_new = [&](std::int64_t row, std::int64_t, std::span<const double> values) {
      if (row == next_row) {
        consumer(values);
        ++next_row;
      }
    };
    surviving_the_gpu(source_->options, [&] { source_->for_each_run(region, pass_on_new, progress); });
    return;
  }
  const RowMatrix entries =
      surviving_the_gpu(source_->options, [&] { return source_->gathered(region, progress); });
  for (const auto& row : entries.rowwise()) {
    consumer({row.data(), static_cast<std::size_t>(row.size())});
  }
}

}  // namespace sigscope
