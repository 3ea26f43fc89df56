#pragma once

#include <string>
#include <vector>

#include "sigscope/options.hpp"
#include "sigscope/path.hpp"

namespace sigscope {

/// A generated pair that shows one property of the kernel.
struct Example {
  std::string title;
  std::string lesson;
  Path x;
  Path y;
  Options options{};
};

std::vector<Example> examples();

/// Generated pen strokes of five labelled shapes, each uneven in its own way.
PathSet example_set();

/// Three generated series with a beat about every 40 points. A few beats of the first two are out of the
/// ordinary.
PathSet example_series();

}  // namespace sigscope
