#pragma once

#include "model/path_job.hpp"

namespace sigscope::detail {

/// The upper triangle of the Gram matrix of X and Y together.
inline std::vector<Pairs> pairs_of_two_sets() {
  return {{Side::kX, Side::kY},
          {Side::kX, Side::kX, Pairing::kSymmetric},
          {Side::kY, Side::kY, Pairing::kSymmetric}};
}

}  // namespace sigscope::detail
