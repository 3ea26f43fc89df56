#pragma once

#include <QRgb>
#include <array>

#include "ui/model/colour/colouring.hpp"

namespace sigscope::ui {

// No map comes near any of these.
inline constexpr QRgb kNanColour = 0xff00e5ff;
inline constexpr QRgb kPlusInfinityColour = 0xffff00e6;
inline constexpr QRgb kMinusInfinityColour = 0xff00ff3c;

/// An odd number, so that the middle of a range has a colour of its own.
inline constexpr int kColourLevels = 255;
using ColourTable = std::array<QRgb, kColourLevels>;

/// `kAutomatic` gives viridis.
const ColourTable& table_of(ColourMap map);

}  // namespace sigscope::ui
