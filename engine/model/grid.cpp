#include "sigscope/grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "layers/layer_rows.hpp"
#include "model/job.hpp"
#include "sigscope/text.hpp"

namespace sigscope {
namespace {

using detail::Job;
using detail::LiftedPair;
using detail::RefinedPair;

RowMatrix allocate_gram(const RefinedPair& pair) {
  return detail::allocate_matrix("gram", pair.x.points.rows() - 1, pair.y.points.rows() - 1);
}

detail::BatchView<double> view_of(RowMatrix& matrix) {
  return {matrix.data(), matrix.cols(), matrix.size()};
}

/// `solve(job, lifted)` must be safe to repeat.
template <class Solve>
void with_lifted(const Options& options, const RefinedPair& pair, const Progress& progress,
                 const Solve& solve) {
  detail::surviving_the_gpu(options, [&] {
    Job job(options, pair.cells(), progress);
    LiftedPair lifted(job, pair.x, pair.y);
    solve(job, lifted);
  });
}

}  // namespace

GridShape grid_shape(const Path& x, const Path& y, const Options& options) {
  options.validate();
  const auto nodes = [&](const Path& path, int order) {
    return ((transformed_length(path.length(), options.transforms) - 1) << order) + 1;
  };
  return {nodes(x, options.order_x), nodes(y, options.order_y)};
}

GridImage grid_window(const Path& x, const Path& y, const Model& model, const GridWindow& window,
                      const Progress& progress) {
  const RefinedPair pair(x, y, model);
  return solve_alone(model.options, pair.x, pair.y, {.kernel = false, .window = &window}, progress).image;
}

void require_room_for_grid(const Path& x, const Path& y, const Options& options, double bytes_per_node,
                           double available_bytes, const std::string& place) {
  const auto bytes_at = [&](const Options& trial) {
    return grid_shape(x, y, trial).nodes() * bytes_per_node;
  };
  if (bytes_at(options) <= available_bytes) {
    return;
  }
  Remedy remedy;
  for (int order = 0; order <= kMaxOrder; ++order) {
    Options trial = options;
    trial.order_x = trial.order_y = order;
    remedy.order = bytes_at(trial) <= available_bytes ? order : remedy.order;
  }
  const GridShape shape = grid_shape(x, y, options);
  throw Error(
      ErrorKind::kTooLarge,
      fmt::format("the grid of {} x {} nodes needs {}, and there is room for {} {}; {}", shape.rows,
                  shape.columns, format_bytes(bytes_at(options)), format_bytes(available_bytes), place,
                  remedy.order ? fmt::format("the largest order that fits is {}", *remedy.order)
                               : "no order fits, so shorten the paths"),
      remedy);
}

RowMatrix full_grid(const Path& x, const Path& y, const Model& model, const Progress& progress) {
  const RefinedPair pair(x, y, model);
  require_room_for_grid(x, y, model.options, sizeof(double), detail::memory_for_results(), "in memory");
  RowMatrix grid(pair.x.steps() + 1, pair.y.steps() + 1);
  with_lifted(model.options, pair, progress, [&](Job& job, LiftedPair& lifted) {
    detail::DenseNodes nodes(job.backend(), {0, grid.rows()}, {0, grid.cols()}, grid.data());
    job.solve(lifted.problem, lifted.source, {.nodes = &nodes});
  });
  return grid;
}

void stream_grid(const Path& x, const Path& y, const Model& model, const BandConsumer& consumer,
                 const Progress& progress) {
  const RefinedPair pair(x, y, model);
  const std::int64_t columns = pair.y.steps() + 1;
  std::int64_t rows_done = 0;
  const auto pass_on = [&](const double* band, std::int64_t rows) {
    consumer({band, rows, columns});
    rows_done += rows;
  };
  with_lifted(model.options, pair, progress, [&](Job& job, LiftedPair& lifted) {
    if (rows_done <= pair.x.steps()) {
      detail::BandedNodes nodes(job.backend(), {rows_done, pair.x.steps() + 1}, {0, columns}, pass_on);
      job.solve(lifted.problem, lifted.source, {.nodes = &nodes});
    }
  });
}

RowMatrix gram_matrix(const Path& x, const Path& y, const Model& model) {
  const RefinedPair pair(x, y, model);
  RowMatrix gram = allocate_gram(pair);
  if (gram.size() == 0) {
    return gram;
  }
  const auto store = [&](std::int64_t row, std::int64_t, std::span<const double> values) {
    std::ranges::copy(values, &gram(row, 0));
  };
  detail::surviving_the_gpu(model.options, [&] {
    detail::gram_runs(model.options, pair, {{0, gram.rows()}, {0, gram.cols()}}, store, {});
  });
  return gram;
}

RowMatrix gram_gradient(const Path& x, const Path& y, const Model& model, const Progress& progress) {
  const RefinedPair pair(x, y, model);
  RowMatrix gradient = allocate_gram(pair);
  if (gradient.size() == 0) {
    return gradient;
  }
  with_lifted(model.options, pair, progress, [&](Job& job, LiftedPair& lifted) {
    detail::MatrixSink sink(job.backend(), view_of(gradient));
    job.solve(lifted.problem, lifted.source, {.gradient = &sink});
  });
  return gradient;
}

}  // namespace sigscope
