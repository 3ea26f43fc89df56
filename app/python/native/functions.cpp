#include "functions.hpp"

#include <numeric>

#include "analysis/groups.hpp"
#include "functors.hpp"
#include "model/diagnosis.hpp"
#include "model/path_job.hpp"
#include "model/signature.hpp"

namespace sigscope::python {
namespace {

using detail::Backend;
using detail::Buffer;
using detail::Executor;

constexpr detail::ExecutorOptions kForSmallCalls{.times_phases = false, .defers_checks = true};

double paths_in(const PathBatch& batch) {
  return static_cast<double>(batch.paths.size());
}

/// X usually has the gradient, and a GPU gets that of the columns in one sweep with the values.
Pairs across_for_mmd(const Call& call) {
  Pairs pairs{.weights = {-2 / (paths_in(call.x) * paths_in(call.y))}};
  if (call.x.memory == Memory::kDevice) {
    std::swap(pairs.rows, pairs.columns);
  }
  return pairs;
}

/// The pairs that a function solves. Those of MMD and the score have their weights in it.
std::vector<Pairs> pairs_of(const Call& call) {
  const auto within = [&](Side side) {
    const double paths = paths_in(side == Side::kX ? call.x : call.y);
    return Pairs{.rows = side,
                 .columns = side,
                 .pairing = Pairing::kSymmetric,
                 .weights = {.factor = 1 / (paths * (paths - 1)), .leaves_out_diagonal = true}};
  };
  switch (call.function) {
    case Function::kKernel:
    case Function::kGrid:
      return {{.pairing = Pairing::kZipped}};
    case Function::kGram:
      return {call.y.paths.empty() ? Pairs{Side::kX, Side::kX, Pairing::kSymmetric} : Pairs()};
    case Function::kMmd:
      detail::require_two_each(call.x.paths.size(), call.y.paths.size());
      return {within(Side::kX), within(Side::kY), across_for_mmd(call)};
    case Function::kScore:
      detail::require_samples(call.x.paths.size());
      return {within(Side::kX), {.weights = {-2 / paths_in(call.x)}}};
    case Function::kSignature:
      break;
  }
  return {};
}

Buffer<double> zeros(Backend& backend, std::int64_t count) {
  Buffer<double> buffer = backend.allocate<double>(count);
  backend.fill(buffer.get(), 0, count);
  return buffer;
}

/// Has `solve` write doubles: in place, or else to the back end's memory first.
void write_values(Backend& backend, const Numbers& values,
                  const std::function<void(double*, Memory)>& solve) {
  if (values.type == ElementType::kFloat64) {
    solve(static_cast<double*>(values.data), values.memory);
    return;
  }
  const Buffer<double> wide = backend.allocate<double>(values.count);
  solve(wide.get(), Memory::kDevice);
  store(backend, wide.get(), values);
}

/// MMD or the scores, added up tile by tile. The kernels count less 1, which keeps the digits of those near
/// it.
void write_sums(Executor& executor, const Call& call, std::span<const Pairs> all_pairs,
                const Numbers& values) {
  Backend& backend = executor.job().backend();
  const Buffer<double> total = zeros(backend, 1);
  for (const Pairs& pairs : all_pairs) {
    const int columns = executor.paths(pairs.columns).size();
    const Buffer<double> sums = zeros(backend, columns);
    executor.solve(pairs, [&](const detail::TileShape& tile, const double* kernels) {
      const bool is_mirrored = tile.pairing == Pairing::kSymmetric && !tile.is_triangle();
      for_each(backend.workers(), tile.columns,
               AddColumns{kernels, tile.rows, tile.columns, 1, sums.get() + tile.first_column,
                          (is_mirrored ? 2 : 1) * pairs.weights.factor, 1, tile.is_triangle()},
               tile.rows);
    });
    if (call.function == Function::kScore && pairs.columns == Side::kY) {
      // A score's weights add up to -1.
      for_each(backend.workers(), columns, AddColumns{total.get(), 1, 0, 0, sums.get(), 1, 1});
      store(backend, sums.get(), values);
      return;
    }
    for_each(backend.workers(), 1, AddColumns{sums.get(), columns, 1, 0, total.get()});
  }
  store(backend, total.get(), values);
}

void write_grid(Executor& executor, const Call& call, double* values) {
  detail::PairGrid grid = executor.grid();
  detail::DenseNodes nodes(executor.job().backend(), {0, grid.shape().rows}, {0, grid.shape().columns},
                           values);
  executor.job().solve(grid.problem(grid.plan_for(method_of(call.options))), grid.source(),
                       {.nodes = &nodes});
}

/// With `adjoints`, which it uses up, it also adds to the set's gradient.
Buffer<double> signatures_of(Executor& executor, const Call& call, double* adjoints) {
  Backend& backend = executor.job().backend();
  const detail::LiftedSet& set = executor.paths(Side::kX);
  const detail::ChenProduct product =
      detail::chen_product_for(set.group(0).channels, call.options.levels.highest.value_or(0), set.size());
  Buffer<double> signatures = backend.allocate<double>(set.size() * product.size());
  const Buffer<double> scratch = backend.allocate<double>(set.size() * product.size());
  for (int group = 0; group < set.groups(); ++group) {
    for_each(
        backend.workers(), set.size(),
        SignPaths{product, set.places(), group, set.group(group), signatures.get(), scratch.get(), adjoints},
        product.size() * set.group(group).segments);
  }
  executor.checked_findings();
  return signatures;
}

void write_result(Executor& executor, const Call& call, std::vector<Pairs>& pairs, const Numbers& values) {
  Backend& backend = executor.job().backend();
  if (call.function == Function::kMmd || call.function == Function::kScore) {
    write_sums(executor, call, pairs, values);
  } else if (call.function == Function::kSignature) {
    store(backend, signatures_of(executor, call, nullptr).get(), values);
  } else if (call.function == Function::kGrid) {
    executor.solve(pairs.front());  // For its errors and warnings.
    write_values(backend, values, [&](double* nodes, Memory) { write_grid(executor, call, nodes); });
  } else {
    write_values(backend, values, [&](double* matrix, Memory memory) {
      pairs.front().values = matrix;
      pairs.front().memory = memory;
      executor.solve(pairs.front());
    });
  }
}

std::vector<Warning> evaluate_once(const Call& call, const Numbers& values, const Gradients& gradients) {
  BatchRequest request{.pairs = pairs_of(call),
                       .normalize = call.options.normalize,
                       .gradient_x = gradients.x,
                       .gradient_y = gradients.y,
                       .is_lenient = call.is_lenient};
  Executor executor(call.x, call.y, call.options, request, call.context, call.progress, kForSmallCalls);
  const bool is_warned = !call.is_lenient && !request.pairs.empty();
  const bool is_diagnosed = is_warned && values.memory == Memory::kHost;
  std::optional<detail::AccuracyCheck> check;
  if (is_diagnosed && !method_of(call.options).is_automatic()) {
    check.emplace(call.x, call.y, call.options, request, executor);
  }
  write_result(executor, call, request.pairs, values);
  const Summary summary = executor.finish().summary;
  const Model model{call.options};
  std::vector<Warning> warnings;
  if (check) {
    check->solve_reference(executor.job().cancellation());
  }
  if (is_diagnosed) {
    std::array<Path, 2> copies;
    warnings = warnings_of(executor, check, summary, model, !call.y.paths.empty(),
                           [&, count = std::size_t{0}](detail::PathNumber path) mutable -> const Path& {
                             return copies.at(count++) = to_path(path.side == Side::kX ? call.x : call.y,
                                                                 static_cast<std::size_t>(path.number));
                           });
  } else if (const auto rounding = detail::rounding_warning(summary, model); rounding && is_warned) {
    warnings.push_back(*rounding);
  }
  warnings.insert(warnings.end(), summary.warnings.begin(), summary.warnings.end());
  return warnings;
}

/// Gives the pairs their weights in the sum of the values times the cotangent.
void weigh_pairs(Backend& backend, const Call& call, const double* cotangent, std::int64_t count,
                 std::vector<Pairs>& all_pairs) {
  if (call.function == Function::kKernel || call.function == Function::kGram) {
    all_pairs.front().weights = {1, cotangent, Memory::kDevice};
    return;
  }
  const std::vector<double> each = detail::fetch(backend, cotangent, count);
  for (Pairs& pairs : all_pairs) {
    if (call.function == Function::kScore && pairs.columns == Side::kY) {
      pairs.weights = {
          .factor = pairs.weights.factor, .matrix = cotangent, .memory = Memory::kDevice, .is_one_row = true};
    } else {
      pairs.weights.factor *= std::reduce(each.begin(), each.end());
    }
  }
}

ParameterGradients differentiate_once(const Call& call, const Numbers& cotangent,
                                      const Gradients& gradients) {
  BatchRequest request{.pairs = pairs_of(call),
                       .normalize = call.options.normalize,
                       .gradient_x = gradients.x,
                       .gradient_y = gradients.y,
                       .parameter_gradients = gradients.parameters != nullptr,
                       .is_lenient = true};
  std::erase_if(request.pairs, [&](const Pairs& pairs) {
    const auto counts = [&](Side side) { return (side == Side::kX ? gradients.x : gradients.y) != nullptr; };
    return !request.parameter_gradients && !counts(pairs.rows) && !counts(pairs.columns);
  });
  Executor executor(call.x, call.y, call.options, request, call.context, call.progress, kForSmallCalls);
  const Buffer<double> weights = load(executor.job().backend(), cotangent);
  if (call.function == Function::kSignature) {
    signatures_of(executor, call, weights.get());
  } else if (call.function == Function::kGrid) {
    detail::PairGrid grid = executor.grid();
    grid.add_gradient(grid.plan_for(detail::for_gradient(method_of(call.options))), weights.get());
  } else {
    weigh_pairs(executor.job().backend(), call, weights.get(), cotangent.count, request.pairs);
    for (const Pairs& pairs : request.pairs) {
      executor.solve(pairs);
    }
  }
  return executor.finish().parameter_gradients;
}

/// As `detail::guarded` does for paths that are held as matrices.
template <class Work>
auto with_fallback_and_advice(const Call& call, const Work& work) {
  try {
    return detail::surviving_the_gpu(call.context.device, work);
  } catch (const detail::PairFailure& failure) {
    throw with_advice(failure, to_paths(call.x, call.context), to_paths(call.y, call.context), {call.options},
                      call.progress);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::kBadInput) {
      detail::require_valid(to_paths(call.x, call.context), to_paths(call.y, call.context),
                            call.options.transforms);
    }
    throw;
  }
}

}  // namespace

std::vector<Warning> evaluate(const Call& call, const Numbers& values, const Gradients& gradients) {
  return with_fallback_and_advice(call, [&] { return evaluate_once(call, values, gradients); });
}

void differentiate(const Call& call, const Numbers& cotangent, const Gradients& gradients) {
  const ParameterGradients found =
      with_fallback_and_advice(call, [&] { return differentiate_once(call, cotangent, gradients); });
  if (ParameterGradients* sums = gradients.parameters) {
    *sums = {sums->sigma + found.sigma, sums->scale + found.scale, sums->time_weight + found.time_weight};
  }
}

}  // namespace sigscope::python
