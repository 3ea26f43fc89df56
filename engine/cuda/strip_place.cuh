// What the sweep asks of a gram source, which gives each lane the z of its register tile, step by step:
//   kRows, kColumns           the register tile, in cells
//   kGramRows, kGramColumns   how many distinct z it has each way
//   Shared                    its shared memory
//   read(step, z)             called by the whole warp at each step in turn. It gives zeros in the padding,
//                             and to lanes that have not begun or are done.
#pragma once

#include "cuda/warp.cuh"

namespace sigscope::detail::cuda {

/// Where a warp works.
struct StripPlace {
  int pair;
  int first_column;
  int steps_down;  ///< Register tiles from top to bottom.
};

}  // namespace sigscope::detail::cuda
