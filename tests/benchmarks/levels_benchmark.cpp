// levels_benchmark [cpu|cuda]
// The Gram matrix of a kernel that is cut at a level, and its gradient, against those at order 0.
#include <fmt/format.h>

#include <iostream>

#include "gram_timing.hpp"
#include "sigscope/words.hpp"

namespace sigscope {
namespace {

void measure_levels(const PathSet& paths, Options options, const Levels& levels) {
  const SetRequest gradient{.weights = RowMatrix::Ones(std::ssize(paths), std::ssize(paths))};
  options.order_x = options.order_y = 0;
  const double of_values = milliseconds_of(paths, {options});
  const double of_gradient = milliseconds_of(paths, {options}, gradient);
  options.levels = levels;
  const double values = milliseconds_of(paths, {options});
  const double with_gradient = milliseconds_of(paths, {options}, gradient);
  fmt::print("{},{},{},{},{},{:.3g},{:.1f},{:.3g},{:.1f}\n", paths.size(), paths.front().length(),
             name_of(options.static_kernel.kind), levels.highest.value_or(0), levels.discrete, values,
             values / of_values, with_gradient, with_gradient / of_gradient);
  std::cout.flush();
}

}  // namespace
}  // namespace sigscope

int main(int count, char** words) {
  using namespace sigscope;
  try {
    const Device device = count > 1 ? named_from(words[1], kDevices) : Device::kCpu;
    fmt::print("paths,points,static,levels,discrete,ms,over_order_0,with_gradient_ms,over_order_0s\n");
    for (const Levels& levels : {Levels{.highest = 4, .discrete = true}, Levels{4}, Levels{8}}) {
      for (const StaticKernelKind kind : {StaticKernelKind::kLinear, StaticKernelKind::kRbf}) {
        measure_levels(brownian(device == Device::kCuda ? 500 : 100, 64),
                       {.static_kernel = {kind}, .device = device}, levels);
      }
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
