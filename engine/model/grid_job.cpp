#include "model/grid_job.hpp"

#include "paths/channel_order.hpp"
#include "paths/transforms.hpp"

namespace sigscope::detail {
namespace {

Job job_for(const Options& options, const Refined& x, const Refined& y, const Progress& progress) {
  const double cells = static_cast<double>(x.steps()) * static_cast<double>(y.steps());
  require_within_work_limit(cells, x.order + y.order);
  Method of_cells = method_of(options);
  of_cells.order_x = of_cells.order_y = 0;
  return {context_of(options),
          cost_worth_a_gpu(of_cells, options.levels, cells, static_cast<double>(x.steps() + y.steps())),
          progress};
}

LiftedSet lifted(Job& job, const Refined& path, const Options& options, const Buffer<double>& bad_input) {
  const Eigen::MatrixXd& points = path.points;
  job.backend().begin_phase(Phase::kTransfer);
  job.backend().fill(bad_input.get(), 0, 1);
  return {job.backend(),
          {{{points.data(), points.rows(), 1, points.rows()}}, points.cols()},
          {.static_kernel = options.static_kernel, .levels = options.levels},
          bad_input.get()};
}

}  // namespace

RefinedPair::RefinedPair(const Path& x_path, const Path& y_path, const Model& model)
    : x{transformed_points(x_path, model), method_of(model.options).order_x},
      y{transformed_points(MatchedSets({&x_path, 1}, {&y_path, 1}, model.channel_names).y().front(), model),
        method_of(model.options).order_y} {
  model.options.validate();
  require_same_channels(x_path, y_path);
}

GridJob::GridJob(const Options& options, const Refined& x, const Refined& y, const Progress& progress)
    : method_(method_of(options)),
      job_(job_for(options, x, y, progress)),
      bad_input_(job_.backend().allocate<double>(1)),
      x_(lifted(job_, x, options, bad_input_)),
      y_(lifted(job_, y, options, bad_input_)),
      grid_(job_, options.static_kernel, {x_, {Side::kX}, x.order}, {y_, {Side::kY}, y.order},
            options.levels) {}

void GridJob::solve(const GridPlan& plan, const Outputs& outputs) {
  job_.expect(0, 1);
  job_.solve(grid_.problem(plan), grid_.source(), outputs);
  job_.backend().wait();
}

GridImage GridJob::image(const GridPlan& plan, const GridWindow& window) {
  job_.expect(0, 1);
  return grid_.image(plan, window);
}

}  // namespace sigscope::detail
