#include "plan/tile_solver.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "plan/cut_source.hpp"
#include "plan/pair_grid.hpp"

namespace sigscope::detail {
namespace {

constexpr int kStepsToPlan = 100;

TileSide side_of(const Operand& operand, const Method& method) {
  return {operand.set.places(), method.solver != Solver::kFiniteDifference ? operand.set.shapes() : nullptr,
          operand.own_kernels};
}

}  // namespace

TileSolver::TileSolver(Job& job, const TileRules& rules, const Operand& x, const Operand& y,
                       const TileShape& shape)
    : job_(job),
      rules_(rules),
      x_(x),
      y_(y),
      count_(shape.pairs()),
      is_uniform_(rules.method.solver == Solver::kFiniteDifference && x.set.groups() == 1 &&
                  y.set.groups() == 1),
      keys_(job.backend().allocate<std::uint32_t>(count_)),
      rungs_(job.backend().allocate<std::uint8_t>(count_)),
      kernels_(job.backend().allocate<double>(count_)),
      queued_numbers_(job.backend().allocate<int>(3 * count_)),
      queued_kernels_(job.backend().allocate<double>(is_uniform_ ? 0 : count_)),
      estimates_(job.backend().allocate<ErrorEstimate>(rules.method.is_automatic() ? count_ : 0)),
      tile_{shape,
            side_of(x, rules.method),
            side_of(y, rules.method),
            rules.method.solver,
            x.order + y.order,
            rules.demand,
            rules.findings,
            keys_.get(),
            rungs_.get(),
            kernels_.get()},
      queue_{is_uniform_ ? nullptr : queued_numbers_.get(), queued_numbers_.get() + count_,
             queued_numbers_.get() + 2 * count_, is_uniform_ ? kernels_.get() : queued_kernels_.get(),
             estimates_.get()} {}

std::pair<PathNumber, PathNumber> TileSolver::paths_of(int pair) const {
  const TileShape::Entry entry = tile_.shape.entry_of(pair);
  return {{x_.side, tile_.shape.x_of(entry)}, {y_.side, tile_.shape.y_of(entry)}};
}

PairPlanner TileSolver::planner_of(int pair) const {
  const auto [x, y] = paths_of(pair);
  return {x_.set.shape_of(x.number), y_.set.shape_of(y.number), tile_.demand};
}

void TileSolver::solve(const Weights& weights, double end) {
  constexpr double kShareOfValues = 0.2;
  const bool has_gradient = x_.set.group(0).gradient != nullptr || y_.set.group(0).gradient != nullptr;
  tile_.demand.gradient = has_gradient && weights.factor != 0;
  if (!tile_.demand.gradient) {
    solve_values(Pass::kValues, end);
    return;
  }
  weigh(weights);
  // The gradient's pass gives the values too, but only if nothing about it depends on them.
  if (!rules_.method.is_automatic() && x_.own_kernels == nullptr) {
    solve_values(Pass::kBoth, end);
  } else {
    solve_values(Pass::kValues, std::lerp(job_.share_done(), end, kShareOfValues));
    solve_gradient(end);
  }
}

void TileSolver::weigh(const Weights& weights) {
  Backend& backend = job_.backend();
  weights_ = backend.allocate<double>(count_);
  queued_weights_ = backend.allocate<double>(count_);
  queue_.weights = queued_weights_.get();
  if (weights.matrix != nullptr && weights.memory == Memory::kHost && job_.workers().on_gpu) {
    std::vector<double> own(static_cast<std::size_t>(count_));
    for_each({.threads = job_.workers().threads}, count_, WeighValues{tile_.shape, weights, own.data()});
    backend.copy(weights_.get(), own.data(), count_);
  } else {
    for_each(job_.workers(), count_, WeighValues{tile_.shape, weights, weights_.get()});
  }
}

void TileSolver::solve_values(Pass pass, double end) {
  // Few pairs fail a round, but it cannot be known how few.
  constexpr double kShareOfRound = 0.9;
  if (is_uniform_) {
    solve_runs(sorted_runs(), pass, end);
    return;
  }
  job_.backend().fill(&rules_.findings->has_failures, 0, 1);
  for_each(job_.workers(), count_, PlanPairs{tile_}, kStepsToPlan);
  for (int round = 1;; ++round) {
    const std::vector<KeyRun> runs = sorted_runs();
    if (std::ranges::none_of(runs, [](const KeyRun& run) { return PairKey{run.key}.is_to_solve(); })) {
      if (const auto left = std::ranges::find(runs, PairKey::kRoundingBound, &KeyRun::key);
          left != runs.end()) {
        measure_rounding(*left);
      }
      return;
    }
    const bool is_automatic = rules_.method.is_automatic();
    solve_runs(runs, pass, is_automatic ? std::lerp(job_.share_done(), end, kShareOfRound) : end);
    for_each(job_.workers(), count_, JudgePairs{tile_, queue_, round}, kStepsToPlan);
    if (!is_automatic) {
      return;
    }
    const double latest = fetch(job_.backend(), &rules_.findings->has_failures, 1).front();
    if (latest < round && std::ranges::count(runs, PairKey::kRoundingBound, &KeyRun::key) == 0) {
      return;
    }
  }
}

void TileSolver::solve_gradient(double end) {
  job_.backend().begin_phase(Phase::kBackward);
  for_each(job_.workers(), count_, PlanGradient{tile_, weights_.get()}, kStepsToPlan / 4);
  for (const auto& [side, operand] : {std::pair{Side::kX, x_}, {Side::kY, y_}}) {
    if (operand.own_weights != nullptr) {
      const WeighOwnKernels weigh_own{tile_, side, weights_.get(), operand.own_weights};
      for_each(job_.workers(), weigh_own.paths(), weigh_own, weigh_own.partners());
    }
  }
  solve_runs(sorted_runs(), Pass::kGradient, end);
}

std::vector<KeyRun> TileSolver::sorted_runs() {
  if (is_uniform_) {
    return {{PairKey::of(0, 0, 0, false), 0, count_}};
  }
  const std::uint32_t highest =
      PairKey::of(x_.set.groups() - 1, y_.set.groups() - 1, PairKey::kSettled, true);
  return job_.backend().sort_by_key(keys_.get(), count_, static_cast<int>(std::bit_width(highest)),
                                    queue_.pairs);
}

void TileSolver::solve_runs(const std::vector<KeyRun>& runs, Pass pass, double end) {
  double cells = 0;
  for (const KeyRun& run : runs) {
    if (run.key == PairKey::kHopeless && !rules_.is_lenient) {
      const auto [x, y] = paths_of(fetch(job_.backend(), queue_.pairs + run.first, 1).front());
      throw PairFailure(PairFailure::Cause::kOverflow, "the kernel overflowed", x, y);
    }
    cells += PairKey{run.key}.is_to_solve() ? problem_of(run, pass).cells() : 0;
  }
  job_.expect(cells, end);
  for_each(job_.workers(), count_, FillQueue{tile_, queue_, pass == Pass::kValues ? nullptr : weights_.get()},
           4);
  for (const KeyRun& run : runs) {
    if (const PairKey key{run.key}; key.is_to_solve()) {
      key.is_cut() ? solve_cut_run(run, pass) : solve_run(run, pass);
    }
  }
}

Problem TileSolver::problem_of(const KeyRun& run, Pass pass) const {
  const PairKey key{run.key};
  Problem problem{.scheme = {rules_.method.precision, rules_.method.degree},
                  .pairs = run.count,
                  .gram_rows = x_.set.group(key.x_group()).segments,
                  .gram_columns = y_.set.group(key.y_group()).segments};
  if (rules_.method.is_automatic()) {
    problem.scheme = {rung_at(key.step()).precision, rung_at(key.step()).degree, pass == Pass::kValues};
  } else {
    // A set of single points has been padded to segments, which are not worth refining.
    const auto order_of = [](const Operand& side) {
      return side.set.segments_in(0, side.set.size()) > 0 ? side.order : 0;
    };
    problem.split = key.step();
    problem.row_order = order_of(x_) + problem.split;
    problem.column_order = order_of(y_) + problem.split;
  }
  return problem;
}

Outputs TileSolver::outputs_of(int first, Pass pass, ResultSink& gradient) const {
  return {.values = pass != Pass::kGradient ? queue_.kernels + first : nullptr,
          .gradient = pass != Pass::kValues ? &gradient : nullptr,
          .weights = pass != Pass::kValues ? queue_.weights + first : nullptr,
          .estimates = queue_.estimates != nullptr ? queue_.estimates + first : nullptr};
}

void TileSolver::solve_run(const KeyRun& run, Pass pass) {
  const PairKey key{run.key};
  PathSource source(job_.backend(), rules_.kernel, {x_.set.group(key.x_group()), queue_.x_places + run.first},
                    {y_.set.group(key.y_group()), queue_.y_places + run.first});
  FeatureGradientSink gradient(job_.backend(), source);
  job_.solve(problem_of(run, pass), source, outputs_of(run.first, pass, gradient));
}

/// Its pairs are sorted once more, on the host, by how many pieces they have.
void TileSolver::solve_cut_run(const KeyRun& run, Pass pass) {
  Backend& backend = job_.backend();
  const int rung = PairKey{run.key}.step();
  std::map<std::tuple<Side, int, double>, int> known_classes;
  const auto class_of = [&](Side side, LiftedSet& set, int path, double longest) {
    const auto [known, is_new] = known_classes.try_emplace({side, path, longest});
    // Coarser than the classes of length, as each costs a batch.
    return is_new ? known->second = length_class(pieces_in(set.segments_of(path), longest)) / 4
                  : known->second;
  };
  struct CutBatch {
    std::vector<int> pairs;
    CutSide x;
    CutSide y;
  };
  std::map<std::pair<int, int>, CutBatch> batches;
  for (const int pair : fetch(backend, queue_.pairs + run.first, run.count)) {
    const auto [x, y] = paths_of(pair);
    const double x_piece = planner_of(pair).longest_piece(Side::kX, rung);
    const double y_piece = planner_of(pair).longest_piece(Side::kY, rung);
    CutBatch& batch = batches[{class_of(Side::kX, x_.set, x.number, x_piece),
                               class_of(Side::kY, y_.set, y.number, y_piece)}];
    batch.pairs.push_back(pair);
    batch.x.add(x.number, x_piece);
    batch.y.add(y.number, y_piece);
  }
  for (int first = run.first; auto& [classes, batch] : batches) {
    Problem problem = problem_of({run.key, first, static_cast<int>(batch.pairs.size())}, pass);
    backend.copy(queue_.pairs + first, batch.pairs.data(), problem.pairs);
    if (pass != Pass::kValues) {
      const Queue part{
          queue_.pairs + first,  queue_.x_places + first, queue_.y_places + first, nullptr, nullptr,
          queue_.weights + first};
      for_each(job_.workers(), problem.pairs, FillQueue{tile_, part, weights_.get()});
    }
    batch.x.send_to(backend, x_.set);
    batch.y.send_to(backend, y_.set);
    problem.gram_rows = batch.x.on_host().pieces;
    problem.gram_columns = batch.y.on_host().pieces;
    CutSource source(backend, rules_.kernel, batch.x, batch.y);
    job_.solve(problem, source, outputs_of(first, pass, source));
    first += static_cast<int>(problem.pairs);
  }
}

/// The checked series overstates rounding on purpose, so a pair that fails on that alone has it measured.
void TileSolver::measure_rounding(const KeyRun& run) {
  Backend& backend = job_.backend();
  const auto own_root = [&](const Operand& side, PathNumber path) {
    return side.own_kernels != nullptr ? std::sqrt(fetch(backend, side.own_kernels + path.number, 1).front())
                                       : 1;
  };
  for (const int pair : fetch(backend, queue_.pairs + run.first, run.count)) {
    const auto [x, y] = paths_of(pair);
    const double size = std::max(1.0, std::abs(fetch(backend, kernels_.get() + pair, 1).front()));
    const double rounding = PairGrid(job_, rules_.kernel, {x_.set, x}, {y_.set, y}).rounding() +
                            planner_of(pair).rounding_of_gram() * size;
    const double error =
        std::isnan(rounding) ? HUGE_VAL : rounding / std::max(size, own_root(x_, x) * own_root(y_, y));
    if (!rules_.is_lenient) {
      require_acceptable(error, rules_.method, x, y);
    }
    job_.note_accuracy(error, rung_at(fetch(backend, rungs_.get() + pair, 1).front()).degree);
  }
}

void TileSolver::write(double* values, std::int64_t row_stride, double* mirrored, bool must_be_positive) {
  for_each(job_.workers(), tile_.shape.rows * tile_.shape.columns,
           WriteValues{tile_, values, row_stride, mirrored, must_be_positive}, 4);
}

}  // namespace sigscope::detail
