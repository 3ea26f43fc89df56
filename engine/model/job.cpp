#include "model/job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "layers/reductions.hpp"
#include "paths/naming.hpp"
#include "paths/transforms.hpp"
#include "sigscope/limits.hpp"
#include "sigscope/text.hpp"
#include "solve/segment_sizes.hpp"

namespace sigscope::detail {
namespace {

NodeAxis node_axis(const ImageAxis& axis) {
  return {axis.begin, axis.end, axis.step};
}

FeatureSet features_of(Job& job, const Refined& path) {
  const Eigen::MatrixXd* points = &path.points;
  return {job.backend(), job.options().static_kernel, {&points, 1}};
}

double largest_entry_if_needed(const Options& options, const Refined& x, const Refined& y) {
  return options.solver == Solver::kSeries ? longest_segment(options.static_kernel, x.points) *
                                                 longest_segment(options.static_kernel, y.points)
                                           : 0;
}

void require_within_work_limit(double cells, const Options& options) {
  if (cells > kMaxCells) {
    // Each order less divides the cells by four.
    const int order =
        static_cast<int>(std::floor((options.order_x + options.order_y - std::log2(cells / kMaxCells)) / 2));
    throw Error(ErrorKind::kTooLarge,
                fmt::format("this would take {:.2g} cells, and the limit is {:.2g}; {}", cells, kMaxCells,
                            order >= 0 ? "lower the order" : "use shorter paths, or fewer"),
                {.order = order >= 0 ? std::optional(order) : std::nullopt});
  }
}

/// Fills a `GridImage` through whichever sink suits it.
class ImageSink {
 public:
  ImageSink(Backend& backend, const GridWindow& window, const Refined& x, const Refined& y, GridImage& image)
      : image_(image) {
    // A CPU shrinks a window that stays in its cache quicker by whole rows than tile by tile.
    constexpr double kMostCachedNodes = 1 << 21;
    image.rows = binned(window.rows, x.steps() + 1);
    image.columns = binned(window.columns, y.steps() + 1);
    const GridShape shape{image.rows.end - image.rows.begin, image.columns.end - image.columns.begin};
    if (!is_shrunk() || (backend.device() == Device::kCpu && shape.nodes() <= kMostCachedNodes)) {
      image.samples.resize(shape.rows, shape.columns);
      dense_ = std::make_unique<DenseNodes>(backend, NodeAxis{image.rows.begin, image.rows.end},
                                            NodeAxis{image.columns.begin, image.columns.end},
                                            image.samples.data());
    } else {
      pooled_ = std::make_unique<PooledNodes>(backend, node_axis(image.rows), node_axis(image.columns));
    }
  }

  NodeSink* sink() { return dense_ ? static_cast<NodeSink*>(dense_.get()) : pooled_.get(); }

  void finish(Job& job) {
    if (pooled_) {
      for (RowMatrix* part : {&image_.samples, &image_.lowest, &image_.highest}) {
        part->resize(image_.rows.bins(), image_.columns.bins());
      }
      pooled_->download(image_.samples.data(), image_.lowest.data(), image_.highest.data());
    } else if (is_shrunk()) {
      job.backend().begin_phase(Phase::kView);
      image_ = pooled(image_.samples, image_.rows, image_.columns, job.options().threads);
      job.backend().wait();
    } else {
      image_.lowest = image_.highest = image_.samples;
    }
  }

 private:
  [[nodiscard]] bool is_shrunk() const { return image_.rows.step > 1 || image_.columns.step > 1; }

  GridImage& image_;
  std::unique_ptr<DenseNodes> dense_;
  std::unique_ptr<PooledNodes> pooled_;
};

}  // namespace

ImageAxis binned(const WindowAxis& window, std::int64_t nodes) {
  const std::int64_t begin = std::max<std::int64_t>(window.begin, 0);
  const std::int64_t end = std::min(window.end, nodes);
  if (begin >= end || window.resolution < 1) {
    throw Error(ErrorKind::kInvalidOption,
                fmt::format("a window of nodes {} to {} in {} bins shows nothing of an axis of {} nodes",
                            window.begin, window.end, window.resolution, nodes));
  }
  return {begin, end, divide_up(end - begin, std::min(window.resolution, end - begin))};
}

void require_room_for_matrix(std::string_view name, std::int64_t rows, std::int64_t columns) {
  const double bytes = sizeof(double) * static_cast<double>(rows) * static_cast<double>(columns);
  if (bytes > memory_for_results()) {
    throw Error(ErrorKind::kTooLarge,
                fmt::format("the {} of {} x {} entries needs {}, and there is room for {} in memory", name,
                            rows, columns, format_bytes(bytes), format_bytes(memory_for_results())));
  }
}

RowMatrix allocate_matrix(std::string_view name, std::int64_t rows, std::int64_t columns) {
  require_room_for_matrix(name, rows, columns);
  return {rows, columns};
}

Job::Job(const Options& options, double cells, Progress progress, double side_cells)
    : options_(options),
      total_cells_(cells + side_cells),
      progress_(std::move(progress)),
      backend_(
          open_backend({options.device, options.threads, true, cells * cost_of_cell(scheme_of(options))})) {
  require_within_work_limit(total_cells_, options);
}

void Job::solve(const Problem& problem, GramSource& source, const Outputs& outputs) {
  require_within_work_limit(problem.cells(), options_);  // A series may have split its cells.
  const Progress overall = [&](double fraction) {
    return progress_(
        std::min(1.0, (solved_cells_ + fraction * problem.cells()) / std::max(total_cells_, 1.0)));
  };
  detail::solve(*backend_, problem, source, outputs, progress_ ? overall : Progress());
  backend_->wait();
  solved_cells_ += problem.cells();
}

Summary Job::summary(std::vector<Warning> warnings) const {
  if (const std::optional<Warning>& failure = GpuSetAside::warning()) {
    warnings.push_back(*failure);
  }
  return {backend_->device(), backend_->name(),       backend_->phase_times(), milliseconds_since(start_),
          solved_cells_,      backend_->peak_bytes(), std::move(warnings)};
}

void require_same_channels(const Path& first, const Path& second) {
  if (first.channels() != second.channels()) {
    throw Error(ErrorKind::kBadInput,
                fmt::format("the paths need the same number of channels, but {} has {} and {} has {}",
                            mention(first), first.channels(), mention(second), second.channels()));
  }
}

RefinedPair::RefinedPair(const Path& x_path, const Path& y_path, const Model& model)
    : x{transformed_points(x_path, model), model.options.order_x},
      y{transformed_points(y_path, model), model.options.order_y} {
  model.options.validate();
  require_same_channels(x_path, y_path);
}

Scheme scheme_of(const Options& options) {
  return {options.precision,
          options.solver == Solver::kSeries ? *std::ranges::lower_bound(kSeriesDegrees, options.degree) : 0};
}

int series_split(double largest_entry, int orders) {
  if (std::isnan(largest_entry) || largest_entry > kLargestSeriesEntry) {
    throw Error(ErrorKind::kNumerical,
                "the paths' segments are so long that the series would overflow; scale them down",
                {.auto_scale = true});
  }
  return static_cast<int>(std::max(0.0, std::ceil((std::log2(largest_entry) - orders) / 2)));
}

Problem problem_of(const Options& options, const PathSource& source, int row_order, int column_order,
                   double largest_entry) {
  const Scheme scheme = scheme_of(options);
  const int split = scheme.degree > 0 ? series_split(largest_entry, row_order + column_order) : 0;
  return {.scheme = scheme,
          .gram_rows = source.x().segments(),
          .gram_columns = source.y().segments(),
          .row_order = row_order + split,
          .column_order = column_order + split,
          .split = split,
          .workspace_bytes = options.workspace_bytes};
}

LiftedPair::LiftedPair(Job& job, const Refined& x_path, const Refined& y_path)
    : x(features_of(job, x_path)),
      y(features_of(job, y_path)),
      source(job.backend(), job.options().static_kernel, x, y, {{0}, {0}}),
      // A single point has been padded to a segment, which is not worth refining.
      problem(problem_of(job.options(), source, x_path.steps() > 0 ? x_path.order : 0,
                         y_path.steps() > 0 ? y_path.order : 0,
                         largest_entry_if_needed(job.options(), x_path, y_path))) {}

PairSolution solve_refined(Job& job, const Refined& x, const Refined& y, const PairParts& parts) {
  PairSolution solution;
  LiftedPair pair(job, x, y);
  std::optional<ImageSink> image;
  std::optional<PointGradientSink> gradient;
  job.solve(pair.problem, pair.source,
            {.values = parts.kernel ? &solution.kernel : nullptr,
             .nodes = parts.window != nullptr
                          ? image.emplace(job.backend(), *parts.window, x, y, solution.image).sink()
                          : nullptr,
             .gradient = parts.gradient ? &gradient.emplace(job.backend(), pair.source) : nullptr});
  if (image) {
    image->finish(job);
  }
  if (gradient) {
    PointGradientSink::Gradients gradients = gradient->download();
    solution.gradient_x = std::move(gradients.x.front());
    solution.gradient_y = std::move(gradients.y.front());
  }
  return solution;
}

PairSolution solve_alone(const Options& options, const Refined& x, const Refined& y, const PairParts& parts,
                         const Progress& progress) {
  return surviving_the_gpu(options, [&] {
    Job job(options, cells_between(x, y), progress);
    return solve_refined(job, x, y, parts);
  });
}

}  // namespace sigscope::detail
