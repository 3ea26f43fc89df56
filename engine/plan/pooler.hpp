// Shrinks a window to an image on the host, keeping each bin's last entry and its extremes.
#pragma once

#include <span>

#include "sigscope/grid_image.hpp"

namespace sigscope::detail {

/// Takes runs of entries, in any order.
class Pooler {
 public:
  Pooler(const ImageAxis& rows, const ImageAxis& columns);

  void add(std::int64_t row, std::int64_t first_column, std::span<const double> values);
  GridImage take() { return std::move(image_); }

 private:
  GridImage image_;
};

/// Shrinks a window of k_grid that is held whole.
GridImage pooled(const RowMatrix& window, const ImageAxis& rows, const ImageAxis& columns, int threads);

}  // namespace sigscope::detail
