#include "plan/tile_solver.hpp"

#include <algorithm>
#include <map>

#include "plan/cut_source.hpp"

namespace sigscope::detail {
namespace {

constexpr std::size_t kMostBranches = 6;

}  // namespace

TileSolver::TileSolver(Job& job, const TileRules& rules, const Operand& x, const Operand& y,
                       const TileShape& shape)
    : TileWork(job, rules, x, y, shape, rules.method.solver),
      queued_kernels_(job.backend().allocate<double>(is_uniform_ ? 0 : count_)),
      estimates_(job.backend().allocate<ErrorEstimate>(rules.method.is_automatic() ? count_ : 0)) {
  queue_.kernels = is_uniform_ ? kernels_.get() : queued_kernels_.get();
  queue_.estimates = estimates_.get();
}

PairPlanner TileSolver::planner_of(int pair) const {
  const auto [x, y] = paths_of(pair);
  return {x_.set.shape_of(x.number), y_.set.shape_of(y.number), tile_.demand};
}

void TileSolver::solve(const Weights& weights, double end) {
  constexpr double kShareOfValues = 0.2;
  tile_.demand.gradient = wants_gradient(weights);
  if (!tile_.demand.gradient) {
    solve_values(Pass::kValues, end);
    return;
  }
  prepare_weights(weights);
  if (rules_.method.is_automatic() && has_single_paths()) {
    first_passed_ = job_.backend().allocate<double>(count_);
    tile_.first_passed = first_passed_.get();
  }
  if (!gradient_needs_values()) {
    solve_values(Pass::kBoth, end);
  } else {
    solve_values(Pass::kValues, std::lerp(job_.share_done(), end, kShareOfValues));
    weigh_kernels();
    solve_runs(sorted_runs(), Pass::kGradient, end);
  }
}

void TileSolver::add_gradient(const Weights& weights, double end) {
  if (gradient_needs_values() || !wants_gradient(weights)) {
    solve(weights, end);
    return;
  }
  prepare_weights(weights);
  if (!is_uniform_) {
    for_each(job_.workers(), count_, PlanPairs{tile_}, kStepsToPlan);
  }
  solve_runs(sorted_runs(), Pass::kGradient, end);
}

/// They settle its degrees, and its weights in a similarity.
bool TileSolver::gradient_needs_values() const {
  return rules_.method.is_automatic() || x_.own_kernels != nullptr;
}

void TileSolver::prepare_weights(const Weights& weights) {
  weigh(weights);
  queued_weights_ = job_.backend().allocate<double>(count_);
  queue_.weights = queued_weights_.get();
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
  std::vector<KeyRun> to_solve;
  std::ranges::copy_if(runs, std::back_inserter(to_solve),
                       [](const KeyRun& run) { return PairKey{run.key}.is_to_solve(); });
  share_out(to_solve, pass);
}

/// A small run leaves most of a GPU idle, so those go side by side, on branches of the back end.
void TileSolver::share_out(const std::vector<KeyRun>& runs, Pass pass) {
  std::vector<std::unique_ptr<Backend>> branches;
  const auto is_small = [&](const KeyRun& run) { return runs.size() > 1 && suits_a_branch(run, pass); };
  const auto small_runs = static_cast<std::size_t>(std::ranges::count_if(runs, is_small));
  std::generate_n(std::back_inserter(branches), std::min(small_runs, kMostBranches),
                  [&] { return job_.backend().branch(); });
  std::erase(branches, nullptr);
  for (const KeyRun& run : runs) {
    if (branches.empty() || !is_small(run)) {
      PairKey{run.key}.is_cut() ? solve_cut_run(run, pass) : solve_run(job_.backend(), run, pass);
    }
  }
  if (branches.empty()) {
    return;
  }
  job_.backend().begin_phase(Phase::kForward);
  for (std::size_t turn = 0; const KeyRun& run : runs) {
    if (is_small(run)) {
      solve_run(*branches[turn++ % branches.size()], run, pass);
    }
  }
  job_.join(branches);
}

/// Gradients add up in a fixed order, and the branches' grams together keep to a quarter of the workspace.
bool TileSolver::suits_a_branch(const KeyRun& run, Pass pass) const {
  const std::size_t workspace =
      job_.workspace_bytes() > 0 ? job_.workspace_bytes() : job_.backend().limits().workspace_bytes;
  return pass == Pass::kValues && !PairKey{run.key}.is_cut() &&
         4 * kMostBranches * sizeof(double) * problem_of(run, pass).cells() <= static_cast<double>(workspace);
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

const CheckedSolve* TileSolver::known_solve(const Scheme& scheme) const {
  const auto known = std::ranges::find_if(rules_.known.checked, [&](const CheckedSolve& solve) {
    return scheme.is_checked && solve.scheme.degree == scheme.degree &&
           solve.scheme.precision == scheme.precision;
  });
  return is_known_pair() && known != rules_.known.checked.end() ? &*known : nullptr;
}

void TileSolver::solve_run(Backend& backend, const KeyRun& run, Pass pass) {
  if (const CheckedSolve* known = known_solve(problem_of(run, pass).scheme)) {
    backend.copy(queue_.kernels, &known->kernel, 1);
    backend.copy(queue_.estimates, &known->estimate, 1);
    return;
  }
  PathSource source = source_of(backend, run);
  FeatureGradientSink gradient(backend, source);
  job_.solve_on(backend, problem_of(run, pass), source, outputs_of(run.first, pass, gradient));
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

}  // namespace sigscope::detail
