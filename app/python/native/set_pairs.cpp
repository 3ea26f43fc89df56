#include "set_pairs.hpp"

#include <numeric>

#include "analysis/groups.hpp"
#include "functors.hpp"

namespace sigscope::python {
namespace {

using detail::Backend;
using detail::Buffer;
using detail::Executor;

/// In each of a side's sets.
std::size_t paths_in(const Call& call, Side side) {
  return (side == Side::kX ? call.x : call.y).paths.size() / static_cast<std::size_t>(call.sets);
}

Pairs within(const Call& call, Side side) {
  const auto paths = static_cast<double>(paths_in(call, side));
  return {.rows = side,
          .columns = side,
          .pairing = call.sets > 1 ? Pairing::kAll : Pairing::kSymmetric,
          .weights = {.factor = 1 / (paths * (paths - 1)), .leaves_out_diagonal = true}};
}

/// X usually has the gradient, and a GPU gets that of the columns in one sweep with the values.
Pairs across_for_mmd(const Call& call) {
  Pairs pairs{.weights = {-2 / static_cast<double>(paths_in(call, Side::kX) * paths_in(call, Side::kY))}};
  if (call.x.memory == Memory::kDevice) {
    std::swap(pairs.rows, pairs.columns);
  }
  return pairs;
}

Buffer<double> zeros(Backend& backend, std::int64_t count) {
  Buffer<double> buffer = backend.allocate<double>(count);
  backend.fill(buffer.get(), 0, count);
  return buffer;
}

SetMatrices matrices_of(const Call& call, const Pairs& pairs) {
  const bool is_score = call.function == Function::kScore;
  return {static_cast<int>(paths_in(call, pairs.rows)),
          static_cast<int>(paths_in(call, pairs.columns)),
          is_score ? static_cast<int>(paths_in(call, Side::kY)) : 1,
          is_score && pairs.columns == Side::kY,
          pairs.weights.leaves_out_diagonal,
          pairs.weights.factor};
}

/// Of a call on several sets. A null cotangent stands for ones, and the kernels may be null too.
void solve_each_set(Executor& executor, const Call& call, Pairs pairs, const double* cotangent,
                    double* kernels) {
  Backend& backend = executor.job().backend();
  const SetMatrices matrices = matrices_of(call, pairs);
  const std::int64_t entries = call.sets * matrices.entries();
  const Buffer<double> weights = backend.allocate<double>(entries);
  for_each(backend.workers(), entries, WeighSets{matrices, cotangent, weights.get()}, matrices.sums);
  pairs.weights = {1, weights.get(), Memory::kDevice};
  pairs.values = kernels;
  pairs.memory = Memory::kDevice;
  executor.solve(pairs);
}

}  // namespace

std::vector<Pairs> pairs_of(const Call& call) {
  switch (call.function) {
    case Function::kKernel:
    case Function::kGrid:
      return {{.pairing = Pairing::kZipped}};
    case Function::kGram:
      return {call.y.paths.empty()
                  ? Pairs{Side::kX, Side::kX, call.sets > 1 ? Pairing::kAll : Pairing::kSymmetric}
                  : Pairs()};
    case Function::kMmd:
      detail::require_two_each(paths_in(call, Side::kX), paths_in(call, Side::kY));
      return {within(call, Side::kX), within(call, Side::kY), across_for_mmd(call)};
    case Function::kScore:
      detail::require_samples(paths_in(call, Side::kX));
      return {within(call, Side::kX), {.weights = {-2 / static_cast<double>(paths_in(call, Side::kX))}}};
    case Function::kSignature:
      break;
  }
  return {};
}

/// They add up tile by tile. The kernels count less 1, which keeps the digits of those near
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

void write_each_sets_sums(Executor& executor, const Call& call, std::span<const Pairs> all_pairs,
                          const Numbers& values) {
  Backend& backend = executor.job().backend();
  const Buffer<double> sums = zeros(backend, values.count);
  for (const Pairs& pairs : all_pairs) {
    const SetMatrices matrices = matrices_of(call, pairs);
    const Buffer<double> kernels = backend.allocate<double>(call.sets * matrices.entries());
    solve_each_set(executor, call, pairs, nullptr, kernels.get());
    for_each(backend.workers(), values.count, AddSets{matrices, kernels.get(), sums.get()},
             matrices.entries());
  }
  store(backend, sums.get(), values);
}

void add_gradient(Executor& executor, const Call& call, Pairs pairs, const double* cotangent,
                  std::int64_t count) {
  if (call.function == Function::kKernel || call.function == Function::kGram) {
    pairs.weights = {1, cotangent, Memory::kDevice};
  } else if (call.sets > 1) {
    solve_each_set(executor, call, pairs, cotangent, nullptr);
    return;
  } else if (call.function == Function::kScore && pairs.columns == Side::kY) {
    pairs.weights = {
        .factor = pairs.weights.factor, .matrix = cotangent, .memory = Memory::kDevice, .is_one_row = true};
  } else {
    const std::vector<double> each = detail::fetch(executor.job().backend(), cotangent, count);
    pairs.weights.factor *= std::reduce(each.begin(), each.end());
  }
  executor.solve(pairs);
}

}  // namespace sigscope::python
