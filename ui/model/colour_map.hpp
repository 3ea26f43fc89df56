#pragma once

#include <QImage>
#include <QRgb>
#include <array>

#include "sigscope/grid.hpp"

namespace sigscope::ui {

/// Viridis (van der Walt and Smith, CC0), at even steps.
inline constexpr std::array<QRgb, 11> kColourStops{0xff440154, 0xff482475, 0xff414487, 0xff355f8d,
                                                   0xff2a788e, 0xff21918c, 0xff22a884, 0xff44bf70,
                                                   0xff7ad151, 0xffbddf26, 0xfffde725};
inline constexpr QRgb kNotFiniteColour = 0xffff2fa0;

struct ColourRange {
  double lowest = 0;
  double highest = 1;

  bool operator==(const ColourRange&) const = default;
};

/// From the least to the greatest finite value, widened if they are all but equal.
ColourRange range_of(const GridImage& image);

/// A pixel per bin, which shows whichever of its extremes stands out more.
QImage colourise(const GridImage& image, const ColourRange& range);

}  // namespace sigscope::ui
