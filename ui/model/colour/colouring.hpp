#pragma once

#include <array>

#include "ui/model/span.hpp"

namespace sigscope::ui {

enum class ColourMap { kAutomatic, kViridis, kMagma, kCividis, kGrey, kBlueRed, kBerlin };
enum class Scale { kLinear, kLog, kAsinh };
enum class RangeMode { kExtremes, kPercentile, kManual };
/// What keeps its colour while the rest fades.
enum class Highlight { kNone, kCells, kRows };

/// How the user wants a layer coloured.
struct Colouring {
  ColourMap map = ColourMap::kAutomatic;
  Scale scale = Scale::kLinear;
  RangeMode mode = RangeMode::kExtremes;
  bool is_locked = false;
  Span limits{};  ///< Used if the range is manual or locked.
  Highlight highlight = Highlight::kNone;
  double threshold = 0;  ///< The least value that is highlighted.

  [[nodiscard]] bool is_fixed() const { return is_locked || mode == RangeMode::kManual; }
  bool operator==(const Colouring&) const = default;
};

}  // namespace sigscope::ui
