#pragma once

#include <string_view>

#include "formula/program.hpp"

namespace sigscope::detail {

/// The three texts of a broadcast-and-reduce, in the variables of stage_arguments.hpp. Each program has a
/// result per output.
struct ReducePrograms {
  struct Counts {
    int inputs;
    int outputs;
    int weights;
  };

  Program initial;
  Program step;
  Program merge;

  /// Throws `Error`, also for a reduction whose result would depend on its order.
  ReducePrograms(const Counts& counts, std::string_view compute, std::string_view reduce_init,
                 std::string_view reduce);
};

}  // namespace sigscope::detail
