#include "sigscope/benchmark.hpp"

#include <algorithm>
#include <random>

#include "benchmark/cases.hpp"
#include "benchmark/yardsticks.hpp"
#include "sigscope/batch.hpp"
#include "sigscope/sets.hpp"
#include "solve/solver.hpp"

namespace sigscope {
namespace {

using detail::Backend;
using detail::Buffer;
using detail::Case;

template <class Data, class Paths>
BasicPathBatch<Data> views_of(Paths& paths) {
  BasicPathBatch<Data> batch{.channels = paths.front().points.cols()};
  for (auto& path : paths) {
    batch.paths.push_back({path.points.data(), path.length(), 1, path.length()});
  }
  return batch;
}

class Benchmark {
 public:
  explicit Benchmark(const Options& options)
      : options_{.precision = options.precision, .device = options.device, .threads = options.threads} {
    const auto backend = open();
    options_.device = backend->device();
    report_ = {backend->name(), copy_bytes_per_second(*backend), operations_per_second(*backend), {}};
  }

  [[nodiscard]] std::string_view usual_cases() const {
    return options_.device == Device::kCuda ? detail::kUsualOnGpu : detail::kUsualOnCpu;
  }
  [[nodiscard]] const BenchmarkReport& report() const { return report_; }

  void time_matrix(const Case& shape) {
    const detail::Problem problem{{options_.precision}, shape.count, shape.length - 1,
                                  shape.length - 1,     shape.order, shape.order};
    const std::int64_t entries = problem.pairs * problem.gram_rows * problem.gram_columns;
    const detail::NodeAxis axis{0, problem.rows() + 1};
    const std::int64_t nodes = problem.pairs * axis.end * axis.end;
    const auto owner = open();
    const Buffer<double> gram = random_gram(*owner, entries, shape.length);
    const Buffer<double> out = owner->allocate<double>(nodes);
    owner->wait();
    const detail::BatchView<double> layout{out.get(), problem.gram_columns,
                                           problem.gram_rows * problem.gram_columns};

    const auto time = [&](const char* job, double doubles_moved, double per_cell, double baseline,
                          const auto& solve) {
      Measurement row{shape.name, job, shape.count, shape.length, shape.order, problem.cells()};
      const auto call = [&] {
        const auto backend = open();
        detail::MatrixSource source(*backend, {gram.get(), layout.row_stride, layout.pair_stride});
        solve(*backend, source);
        backend->wait();
        row.peak_bytes = backend->peak_bytes();
      };
      const std::vector<double> times = detail::repeated([&] { return detail::milliseconds_of(call); });
      row.call_milliseconds = detail::median_of(times);
      add(row, times, doubles_moved,
          per_cell * row.cells + detail::kPerCoefficients * static_cast<double>(entries), baseline);
    };
    time("value", static_cast<double>(entries), detail::kPerStep, baseline_.value,
         [&](Backend& backend, detail::GramSource& source) {
           solve(backend, problem, source, {.values = out.get()});
         });
    time("grid", static_cast<double>(entries + nodes), detail::kPerStep, baseline_.grid,
         [&](Backend& backend, detail::GramSource& source) {
           detail::DenseNodes sink(backend, axis, axis, out.get());
           solve(backend, problem, source, {.nodes = &sink});
         });
    time("backprop", 2 * static_cast<double>(entries), detail::kPerStep + detail::kPerAdjointStep,
         baseline_.backprop, [&](Backend& backend, detail::GramSource& source) {
           detail::MatrixSink sink(backend, layout);
           solve(backend, problem, source, {.gradient = &sink});
         });
  }

  void time_gram(const Case& shape, const Progress& progress) {
    const Model model{options_for(shape)};
    const PathSet x = random_walks(shape, 1);
    const PathSet y = random_walks(shape, 2);
    time_calls(shape, shape.from_paths, shape.count * shape.count, operations_for_value(shape),
               [&] { return solve_gram(x, y, model, {}, progress).summary; });
  }

  /// MMD, with its gradient for X.
  void time_step(const Case& shape, const Progress& progress) {
    const Options options = options_for(shape);
    const PathSet x = random_walks(shape, 1);
    const PathSet y = random_walks(shape, 2);
    PathSet slopes = x;
    const GradientBatch gradient = views_of<void>(slopes);
    const auto count = static_cast<double>(shape.count);
    const Weights within{.factor = 1 / (count * (count - 1)), .leaves_out_diagonal = true};
    const BatchRequest request{
        .pairs = {{.columns = Side::kX, .pairing = Pairing::kSymmetric, .weights = within},
                  {.rows = Side::kY, .pairing = Pairing::kSymmetric, .weights = within},
                  {.rows = Side::kY, .columns = Side::kX, .weights = {-2 / (count * count)}}},
        .gradient_x = &gradient};
    // Three quarters of the pairs have an adjoint, and those within X have a chain rule for each path.
    const double operations =
        operations_for_value(shape) + 0.75 * operations_for_adjoint(shape) + shape.channels;
    time_calls(shape, "step", shape.count * (2 * shape.count + 1), operations, [&] {
      return solve_batch(views_of<const void>(x), views_of<const void>(y), options, request,
                         context_of(options), progress)
          .summary;
    });
  }

 private:
  [[nodiscard]] Options options_for(const Case& shape) const {
    Options options = options_;
    options.static_kernel.kind = shape.kernel;
    options.order_x = options.order_y = shape.order;
    options.solver = shape.degree > 0 ? Solver::kSeries : Solver::kFiniteDifference;
    options.degree = std::max(shape.degree, 1);
    return options;
  }

  void time_calls(const Case& shape, const char* job, std::int64_t pairs, double operations_per_entry,
                  const std::function<Summary()>& call) {
    Measurement row{shape.name, job, pairs, shape.length, shape.order};
    std::vector<double> calls;
    const std::vector<double> times = detail::repeated([&] {
      Summary summary;
      calls.push_back(detail::milliseconds_of([&] { summary = call(); }));
      row.cells = summary.cells;
      row.peak_bytes = summary.peak_bytes;
      const PhaseTimes& phases = summary.phase_milliseconds;
      return phases[Phase::kGram] + phases[Phase::kForward] + phases[Phase::kBackward];
    });
    std::ranges::sort(calls);
    row.call_milliseconds = detail::median_of(calls);
    add(row, times, 0, operations_per_entry * std::ldexp(row.cells, -2 * shape.order),
        row.job == "step" ? std::lerp(baseline_.value, baseline_.backprop, 0.75) : baseline_.value);
  }

  [[nodiscard]] std::unique_ptr<Backend> open() const {
    return detail::open_backend({.context = context_of(options_), .cells = INFINITY});
  }

  static Buffer<double> random_gram(Backend& backend, std::int64_t entries, std::int64_t length) {
    // A prime, so that the repeats of this piece line up with no row.
    std::vector<double> piece(1'000'003);
    std::mt19937_64 random(static_cast<std::uint64_t>(length));
    std::uniform_real_distribution<double> entry(-2.0 / static_cast<double>(length),
                                                 2.0 / static_cast<double>(length));
    std::ranges::generate(piece, [&] { return entry(random); });
    Buffer<double> gram = backend.allocate<double>(entries);
    for (std::int64_t done = 0; done < entries; done += std::ssize(piece)) {
      backend.copy(gram.get() + done, piece.data(),
                   std::min<std::int64_t>(std::ssize(piece), entries - done));
    }
    return gram;
  }

  void add(Measurement row, const std::vector<double>& times, double doubles_moved, double operations,
           double baseline) {
    row.median_milliseconds = detail::median_of(times);
    row.spread_milliseconds = times[times.size() * 3 / 4] - times[times.size() / 4];
    row.floor_milliseconds = 1e3 * std::max(doubles_moved * sizeof(double) / report_.bytes_per_second,
                                            operations / report_.operations_per_second);
    row.baseline_milliseconds = baseline * row.cells;
    report_.measurements.push_back(std::move(row));
  }

  Options options_;
  detail::Baseline baseline_ = detail::measure_baseline();
  BenchmarkReport report_;
};

}  // namespace

BenchmarkReport run_benchmark(const Options& options, const std::string& letters, const Progress& progress) {
  std::ranges::for_each(letters, detail::case_named);
  Benchmark benchmark(options);
  const std::string_view chosen = letters.empty() ? benchmark.usual_cases() : letters;
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    const Progress overall = [&](double) {
      return !progress || progress(static_cast<double>(index) / static_cast<double>(chosen.size()));
    };
    throw_if_cancelled(overall, 0);
    const Case& shape = detail::case_named(chosen[index]);
    if (shape.from_paths != nullptr) {
      benchmark.time_gram(shape, overall);
    } else {
      benchmark.time_matrix(shape);
    }
    if (shape.has_step) {
      benchmark.time_step(shape, overall);
    }
  }
  return benchmark.report();
}

}  // namespace sigscope
