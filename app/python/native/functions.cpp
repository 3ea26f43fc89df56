#include "functions.hpp"

#include "functors.hpp"
#include "model/diagnosis.hpp"
#include "model/path_job.hpp"
#include "model/signature.hpp"
#include "set_pairs.hpp"

namespace sigscope::python {
namespace {

using detail::Backend;
using detail::Buffer;
using detail::Executor;

Executor executor_for(const Call& call, const BatchRequest& request) {
  return {call.x,
          call.y,
          call.options,
          request,
          call.context,
          call.progress,
          {.times_phases = false, .defers_checks = true, .subsets = call.sets}};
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
    call.sets > 1 ? write_each_sets_sums(executor, call, pairs, values)
                  : write_sums(executor, call, pairs, values);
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
      if (call.sets > 1 && call.y.paths.empty()) {
        for_each(backend.workers(), values.count,
                 MirrorSquares{matrix, std::ssize(call.x.paths) / call.sets});
      }
    });
  }
}

std::vector<Warning> evaluate_once(const Call& call, const Numbers& values, const Gradients& gradients) {
  BatchRequest request{.pairs = pairs_of(call),
                       .normalize = call.options.normalize,
                       .gradient_x = gradients.x,
                       .gradient_y = gradients.y,
                       .is_lenient = call.is_lenient};
  Executor executor = executor_for(call, request);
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
  Executor executor = executor_for(call, request);
  const Buffer<double> weights = load(executor.job().backend(), cotangent);
  if (call.function == Function::kSignature) {
    signatures_of(executor, call, weights.get());
  } else if (call.function == Function::kGrid) {
    detail::PairGrid grid = executor.grid();
    grid.add_gradient(grid.plan_for(detail::for_gradient(method_of(call.options))), weights.get());
  } else {
    for (const Pairs& pairs : request.pairs) {
      add_gradient(executor, call, pairs, weights.get(), cotangent.count);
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
