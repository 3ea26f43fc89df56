#include "plan/executor.hpp"

#include <algorithm>
#include <utility>

#include "plan/batch_checks.hpp"
#include "plan/level_solver.hpp"
#include "plan/pair_levels.hpp"
#include "plan/tile_solver.hpp"

namespace sigscope {
namespace detail {
namespace {

/// Against that of the values alone.
constexpr double kCostOfGradient = 5;

double work_in(const Pairs& pairs, double segment_pairs) {
  return segment_pairs * (pairs.weights.factor != 0 ? kCostOfGradient : 1);
}

double diagonals_in(const PathBatch& x, const PathBatch& y, const Transforms& transforms) {
  const Transformer transformer(transforms, 1, ElementType::kFloat64, nullptr);
  const auto longest_in = [&](const PathBatch& batch) {
    double longest = 0;
    for (const PathView& path : batch.paths) {
      longest = std::max(longest, static_cast<double>(transformer.length(path)));
    }
    return longest;
  };
  return longest_in(x) + longest_in(y.paths.empty() ? x : y);
}

Job job_for(const PathBatch& x, const PathBatch& y, const Options& options, const BatchRequest& request,
            const Context& context, const Progress& progress, const ExecutorOptions& own) {
  check_request(x, y, options, request);
  const Method method = method_of(options);
  double segment_pairs = 0;
  for (const Pairs& pairs : std::span(request.pairs).first(request.pairs.size() - own.extra_pairs)) {
    segment_pairs += segment_pairs_in(x, y, options.transforms, pairs) / own.subsets;
  }
  const int orders = method.is_automatic() ? 0 : method.order_x + method.order_y;
  require_within_work_limit(std::ldexp(segment_pairs, orders), orders);
  return {context_for(x, y, request, context),
          cost_worth_a_gpu(method, options.levels, segment_pairs, diagonals_in(x, y, options.transforms)),
          progress, own.times_phases};
}

/// Measured: the more channels, the less of one path lies along a segment of another.
double alignment_of(const Options& options, std::int64_t given_channels) {
  const int channels =
      Transformer(options.transforms, given_channels, ElementType::kFloat64, nullptr).channels();
  return std::max(std::pow(channels, options.static_kernel.is_radial() ? -0.55 : -0.3), 0.2);
}

/// Of the pairs in a tile, as if its paths were all of the mean length.
double segment_pairs_of(const Operand& x, const Operand& y, const TileShape& shape) {
  const auto mean_of = [](const LiftedSet& set, std::int64_t first, int count) {
    return set.size() == 1 ? set.segments_in(0, 1) : set.segments_in(first, count) / count;
  };
  const bool is_zipped = shape.pairing == Pairing::kZipped;
  return shape.pairs() * mean_of(x.set, shape.first_row, shape.rows) *
         mean_of(y.set, is_zipped ? shape.first_row : shape.first_column,
                 is_zipped ? shape.rows : shape.columns);
}

/// Null if the set has no gradient.
Buffer<double> zeros_for_gradient(Backend& backend, const LiftedSet& set, std::int64_t count) {
  if (set.group(0).gradient == nullptr) {
    return nullptr;
  }
  Buffer<double> zeros = backend.allocate<double>(count);
  backend.fill(zeros.get(), 0, count);
  return zeros;
}

/// Has the system map the pages under a part of a matrix, which can take longer than to fill them.
void touch_pages(int threads, double* first, int rows, int columns, std::int64_t row_stride) {
  constexpr int kEntriesPerPage = 512;
  constexpr int kPagesPerTask = 128;
  for_each_range(threads, rows, divide_up(kPagesPerTask * kEntriesPerPage, columns),
                 [=](std::int64_t begin, std::int64_t end) {
                   for (std::int64_t row = begin; row < end; ++row) {
                     for (int column = 0; column < columns; column += kEntriesPerPage) {
                       first[row * row_stride + column] = NAN;
                     }
                   }
                 });
}

}  // namespace

Executor::Executor(const PathBatch& x, const PathBatch& y, const Options& options,
                   const BatchRequest& request, const Context& context, const Progress& progress,
                   const ExecutorOptions& own)
    : options_(options),
      request_(request),
      job_(job_for(x, y, options, request, context, progress, own)),
      findings_(job_.backend().allocate<Findings>(1)),
      fetched_findings_(job_.backend().staging<Findings>(1 + kMostChecks)),
      defers_checks_(own.defers_checks && job_.workers().on_gpu),
      subsets_(own.subsets),
      rules_{options.static_kernel, options.levels, method_of(options), {},
             request.is_lenient,    findings_.get()} {
  rules_.demand = {rules_.method.tolerance, rules_.method.precision, false,
                   alignment_of(options, x.channels)};
  Backend& backend = job_.backend();
  backend.begin_phase(Phase::kTransfer);
  backend.fill(findings_.get(), 0, sizeof(Findings) / sizeof(double));
  for (const auto& [side, batch, gradient] :
       {std::tuple{Side::kX, &x, request.gradient_x}, {Side::kY, &y, request.gradient_y}}) {
    if (batch->paths.empty()) {
      continue;
    }
    LiftedSet& set = set_of(side).paths.emplace(backend, *batch, options, &findings_->bad_input);
    const bool has_gradient = gradient != nullptr || request.parameter_gradients;
    if (has_gradient) {
      set.start_gradient(request.parameter_gradients &&
                         options.static_kernel.kind == StaticKernelKind::kFormula);
    }
    const int own_passes = (request.normalize ? 1 : 0) + (options.levels.normalize ? 1 : 0);
    if (own_passes > 0) {
      total_work_ += own_passes * segment_pairs_in(x, y, options.transforms, {side, side, Pairing::kZipped}) *
                     (has_gradient ? 1 + kCostOfGradient : 1);
    }
  }
  for (const Pairs& pairs : request.pairs) {
    total_work_ += work_in(pairs, segment_pairs_in(x, y, options.transforms, pairs) / subsets_);
  }
}

Operand Executor::plain_operand(Side side) {
  std::optional<LiftedSet>& paths = set_of(side).paths;
  if (!paths) {
    throw Error(ErrorKind::kBadInput, "there are no paths");
  }
  return {*paths, side, side == Side::kX ? rules_.method.order_x : rules_.method.order_y};
}

/// If levels are normalised, it comes with its paths' norms, which are solved when they are first needed.
Operand Executor::levelled_operand(Side side) {
  Operand plain = plain_operand(side);
  Set& set = set_of(side);
  if (rules_.levels.normalize && !set.inverse_norms) {
    const std::int64_t count = std::int64_t{plain.set.size()} * (scheme_of(rules_.levels).levels + 1);
    set.inverse_norms = job_.backend().allocate<double>(count);
    for_each_tile(plain, plain, {side, side, Pairing::kZipped}, [&](const TileShape& shape, double end) {
      LevelSolver(job_, rules_, plain, plain, shape).invert_norms(set.inverse_norms.get(), end);
    });
    set.own_level_weights = zeros_for_gradient(job_.backend(), plain.set, count);
  }
  plain.inverse_norms = set.inverse_norms.get();
  plain.own_level_weights = set.own_level_weights.get();
  return plain;
}

/// If normalising, it likewise comes with its paths' own kernels.
Operand Executor::operand(Side side) {
  Operand plain = levelled_operand(side);
  Set& set = set_of(side);
  if (request_.normalize && !set.own_kernels) {
    set.own_kernels = job_.backend().allocate<double>(plain.set.size());
    solve_tiles(plain, plain, {side, side, Pairing::kZipped, set.own_kernels.get(), Memory::kDevice}, true);
    set.own_weights = zeros_for_gradient(job_.backend(), plain.set, plain.set.size());
  }
  plain.own_kernels = set.own_kernels.get();
  plain.own_weights = set.own_weights.get();
  return plain;
}

void Executor::solve(const Pairs& pairs, const ResidentSink& sink) {
  const Operand rows = operand(pairs.rows);
  solve_tiles(rows, operand(pairs.columns), pairs, false, sink);
}

PairGrid Executor::grid() {
  const Operand x = plain_operand(Side::kX);
  const Operand y = plain_operand(Side::kY);
  return {job_, rules_.kernel, {x.set, {Side::kX}, x.order}, {y.set, {Side::kY}, y.order}, rules_.levels};
}

GridPlan Executor::plan_for(PairGrid& grid) {
  if (!rules_.levels.highest) {
    return grid.plan_for(rules_.method);
  }
  const auto norms_of = [&](Side side) {
    return rules_.levels.normalize ? fetch(job_.backend(), levelled_operand(side).inverse_norms,
                                           scheme_of(rules_.levels).levels + 1)
                                   : std::vector<double>();
  };
  const std::vector<double> of_x = norms_of(Side::kX);
  return plan_with_norms(rules_.levels, of_x, norms_of(Side::kY));
}

TileShape Executor::largest_tile(const Operand& x, const Operand& y, Pairing pairing) const {
  constexpr double kLeastPairs = 256;
  // A pair's entries in the tile's arrays, and four rows of levels.
  constexpr double kPlainBytes = 80;
  const double bytes_per_pair = kPlainBytes + 4.0 * sizeof(double) * (rules_.levels.highest.value_or(-1) + 1);
  const bool on_gpu = job_.workers().on_gpu;
  const bool is_zipped = pairing == Pairing::kZipped;
  const int rows = is_zipped ? std::max(x.set.size(), y.set.size()) : x.set.size();
  const int columns = is_zipped ? 1 : y.set.size() / subsets_;
  double most_pairs = (on_gpu ? 1 << 20 : 1 << 18) * (kPlainBytes / bytes_per_pair);
  if (job_.workspace_bytes() > 0) {
    most_pairs =
        std::clamp(static_cast<double>(job_.workspace_bytes()) / bytes_per_pair, kLeastPairs, most_pairs);
  }
  if (request_.small_tiles) {
    const double per_pair = cost_of(rules_.method, rules_.levels,
                                    x.set.segments_in(0, x.set.size()) / x.set.size() *
                                        y.set.segments_in(0, y.set.size()) / y.set.size());
    most_pairs = std::clamp((on_gpu ? 2e10 : 1e8) / std::max(per_pair, 1.0), kLeastPairs, most_pairs);
  }
  // Square, unless the matrix is narrower than that.
  const auto side = static_cast<int>(std::sqrt(most_pairs));
  const int height = std::min(rows, std::max(side, side * side / columns));
  const int width = pairing == Pairing::kSymmetric ? height : std::min(columns, side * side / height);
  return {pairing,
          0,
          height,
          0,
          width,
          x.set.size(),
          y.set.size() / subsets_,
          subsets_ > 1 ? rows / subsets_ : 0};
}

void Executor::for_each_tile(const Operand& x, const Operand& y, const Pairs& pairs,
                             const std::function<void(const TileShape&, double)>& solve) {
  const TileShape largest = largest_tile(x, y, pairs.pairing);
  const bool is_zipped = pairs.pairing == Pairing::kZipped;
  const std::int64_t rows = is_zipped ? std::max(x.set.size(), y.set.size()) : x.set.size();
  const std::int64_t columns = is_zipped ? 1 : largest.y_paths;
  for (TileShape shape = largest; shape.first_row < rows; shape.first_row += largest.rows) {
    shape.rows = static_cast<int>(std::min<std::int64_t>(largest.rows, rows - shape.first_row));
    shape.first_column = pairs.pairing == Pairing::kSymmetric ? shape.first_row : 0;
    for (; shape.first_column < columns; shape.first_column += largest.columns) {
      shape.columns = static_cast<int>(std::min<std::int64_t>(largest.columns, columns - shape.first_column));
      work_done_ += work_in(pairs, segment_pairs_of(x, y, shape));
      job_.backend().begin_phase(Phase::kForward);
      try {
        solve(shape, work_done_ / std::max(total_work_, 1.0));
      } catch (const PairFailure&) {
        checked_findings();  // Bad input is the likelier cause.
        throw;
      }
    }
  }
}

void Executor::solve_tiles(const Operand& x, const Operand& y, const Pairs& pairs, bool are_own_kernels,
                           const ResidentSink& sink) {
  // Unless the request is lenient, values that go nowhere must still be seen not to overflow.
  const bool wants_values = pairs.values != nullptr || pairs.sink || sink || !request_.is_lenient;
  for_each_tile(x, y, pairs, [&](const TileShape& shape, double end) {
    const auto solve_with = [&](TileWork&& solver) {
      if (!wants_values) {
        solver.add_gradient(pairs.weights, end);
        return;
      }
      solver.solve(pairs.weights, end);
      deliver(solver, shape, pairs, are_own_kernels, sink);
    };
    rules_.levels.highest ? solve_with(LevelSolver(job_, rules_, x, y, shape))
                          : solve_with(TileSolver(job_, rules_, x, y, shape));
  });
}

void Executor::deliver(TileWork& solver, const TileShape& shape, const Pairs& pairs, bool are_own_kernels,
                       const ResidentSink& sink) {
  Backend& backend = job_.backend();
  const std::int64_t stride = shape.pairing == Pairing::kZipped ? 1 : shape.y_paths;
  const bool is_mirrored = shape.pairing == Pairing::kSymmetric && !shape.is_triangle();
  const bool is_in_reach =
      pairs.values != nullptr && (pairs.memory == Memory::kDevice || !job_.workers().on_gpu);
  backend.begin_phase(Phase::kTransfer);
  if (is_in_reach) {
    solver.write(pairs.values + shape.first_row * stride + shape.first_column, stride,
                 is_mirrored ? pairs.values + shape.first_column * stride + shape.first_row : nullptr,
                 are_own_kernels);
  }
  const bool goes_to_host = pairs.sink || (pairs.values != nullptr && !is_in_reach);
  // Writing the values is also what finds an overflow.
  const std::int64_t entries =
      goes_to_host || sink || !is_in_reach ? std::int64_t{shape.rows} * shape.columns : 0;
  const Buffer<double> values = backend.allocate<double>(entries);
  if (entries > 0) {
    solver.write(values.get(), shape.columns, nullptr, are_own_kernels);
  }
  if (sink) {
    sink(shape, values.get());
  }
  if (goes_to_host) {
    if (entries > std::ssize(tile_values_)) {
      tile_values_ = {backend.staging<double>(entries), static_cast<std::size_t>(entries)};
    }
    backend.copy(tile_values_.data(), values.get(), entries);
  }
  if (meanwhile_ && !are_own_kernels && job_.workers().on_gpu) {
    std::exchange(meanwhile_, {})();
  }
  if (pairs.values != nullptr && !is_in_reach) {
    touch_pages(job_.workers().threads, pairs.values + shape.first_row * stride + shape.first_column,
                shape.rows, shape.columns, stride);
  }

  if (defers_checks_ && !goes_to_host && !are_own_kernels && checks_.size() < kMostChecks) {
    checks_.push_back({shape, pairs.rows, pairs.columns, false});
    backend.copy(fetched_findings_ + checks_.size(), findings_.get(), 1);
    return;
  }
  require_sound(checked_findings(), {shape, pairs.rows, pairs.columns, are_own_kernels});
  const Tile tile{shape.first_row, shape.rows,          shape.first_column,
                  shape.columns,   tile_values_.data(), is_mirrored};
  if (pairs.values != nullptr && !is_in_reach) {
    copy_out(tile, pairs, stride);
  }
  if (pairs.sink) {
    pairs.sink(tile);
  }
}

void Executor::require_sound(const Findings& findings, const Check& check) const {
  if (findings.overflow > 0 && !request_.is_lenient) {
    const TileShape::Entry entry = check.shape.entry_of(static_cast<int>(findings.overflow) - 1);
    throw PairFailure(
        PairFailure::Cause::kOverflow,
        check.are_own_kernels ? "a path's kernel with itself overflowed" : "the kernel overflowed",
        {check.rows, check.shape.x_of(entry)}, {check.columns, check.shape.y_of(entry)});
  }
  if (findings.not_positive > 0 && !request_.is_lenient) {
    const PathNumber path{check.rows, static_cast<int>(findings.not_positive) - 1};
    throw PairFailure(PairFailure::Cause::kNotPositive,
                      "there is no similarity: a path's kernel with itself is not above 0", path, path);
  }
}

void Executor::copy_out(const Tile& tile, const Pairs& pairs, std::int64_t row_stride) {
  constexpr std::int64_t kEntriesPerTask = 1 << 13;
  using Part = Eigen::Map<RowMatrix, 0, Eigen::OuterStride<>>;
  const Eigen::Map<const RowMatrix> values(tile.values, tile.rows, tile.columns);
  for_each_range(job_.workers().threads, tile.rows, divide_up(kEntriesPerTask, tile.columns),
                 [&](std::int64_t begin, std::int64_t end) {
                   for (std::int64_t row = begin; row < end; ++row) {
                     std::copy_n(tile.values + row * tile.columns, tile.columns,
                                 pairs.values + (tile.first_row + row) * row_stride + tile.first_column);
                   }
                   if (tile.is_mirrored) {
                     Part(pairs.values + tile.first_column * row_stride + tile.first_row + begin,
                          tile.columns, end - begin, Eigen::OuterStride<>(row_stride)) =
                         values.middleRows(begin, end - begin).transpose();
                   }
                 });
}

Findings Executor::checked_findings() {
  job_.backend().copy(fetched_findings_, findings_.get(), 1);
  job_.backend().wait();
  if (fetched_findings_->bad_input > 0) {
    throw Error(ErrorKind::kBadInput,
                options_.transforms.log
                    ? "a path has a value that is not finite, or not above 0 as the log transform needs"
                    : "a path has a value that is not finite");
  }
  for (std::size_t place = 1; const Check& check : std::exchange(checks_, {})) {
    require_sound(fetched_findings_[place++], check);
  }
  job_.note_accuracy(fetched_findings_->error, static_cast<int>(fetched_findings_->degree));
  return *fetched_findings_;
}

/// Scaling the points and the time weight together by c is the same as dividing a radial kernel's width by c,
/// so all three derivatives follow from those with respect to the transformed points.
ParameterGradients Executor::parameter_gradients() {
  ParameterGradients gradients;
  const StaticKernel& kernel = options_.static_kernel;
  const Transforms& transforms = options_.transforms;
  for (Set& set : sets_) {
    const Moments moments = set.paths ? set.paths->moments() : Moments();
    gradients.scale += moments.of_points / transforms.scale;
    gradients.time_weight += moments.of_clock;
    const double of_width = -(moments.of_points + moments.of_clock * transforms.time_weight) / kernel.sigma;
    gradients.sigma +=
        kernel.is_radial() ? of_width / (kernel.kind == StaticKernelKind::kRbf ? 2 : 1) : moments.of_sigma;
  }
  return gradients;
}

/// What similarities owe to the paths' own kernels, and then what normalised levels owe to their norms.
void Executor::add_own_gradients(Side side) {
  const Set& set = set_of(side);
  const Pairs own{.rows = side,
                  .columns = side,
                  .pairing = Pairing::kZipped,
                  .weights = {1, set.own_weights.get(), Memory::kDevice}};
  if (set.own_weights) {
    const Operand paths = levelled_operand(side);
    solve_tiles(paths, paths, own, true);
  }
  if (set.own_level_weights) {
    const Operand paths = plain_operand(side);
    for_each_tile(paths, paths, own, [&](const TileShape& shape, double end) {
      LevelSolver(job_, rules_, paths, paths, shape).add_gradient_of_norms(set.own_level_weights.get(), end);
    });
  }
}

BatchResult Executor::finish() {
  add_own_gradients(Side::kX);
  add_own_gradients(Side::kY);
  for (const auto& [side, gradient] :
       {std::pair{Side::kX, request_.gradient_x}, {Side::kY, request_.gradient_y}}) {
    if (gradient != nullptr) {
      plain_operand(side).set.pull_back(*gradient, &findings_->overflow);
      if (checked_findings().overflow > 0 && !request_.is_lenient) {
        throw PairFailure(PairFailure::Cause::kOverflow, "the gradient overflowed", {side}, {side});
      }
    }
  }
  if (!checks_.empty()) {
    checked_findings();
  }
  return {request_.parameter_gradients ? parameter_gradients() : ParameterGradients(), job_.summary()};
}

}  // namespace detail

BatchResult solve_batch(const PathBatch& x, const PathBatch& y, const Options& options,
                        const BatchRequest& request, const Context& context, const Progress& progress) {
  detail::Executor executor(x, y, options, request, context, progress);
  for (const Pairs& pairs : request.pairs) {
    executor.solve(pairs);
  }
  return executor.finish();
}

}  // namespace sigscope
