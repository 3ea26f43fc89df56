#include "ui/model/colour_map.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace sigscope::ui {
namespace {

constexpr int kLevels = 256;

std::array<QRgb, kLevels> interpolate_stops() {
  std::array<QRgb, kLevels> table{};
  for (std::size_t level = 0; level < table.size(); ++level) {
    const double place = static_cast<double>(level * (kColourStops.size() - 1)) / (kLevels - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), kColourStops.size() - 2);
    const auto mix = [&](int (*part)(QRgb)) {
      return static_cast<int>(std::lround(std::lerp(part(kColourStops[stop]), part(kColourStops[stop + 1]),
                                                    place - static_cast<double>(stop))));
    };
    table[level] = qRgb(mix(qRed), mix(qGreen), mix(qBlue));
  }
  return table;
}

}  // namespace

ColourRange range_of(const GridImage& image) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const double lowest = image.lowest.array().isFinite().select(image.lowest.array(), kInfinity).minCoeff();
  const double highest =
      image.highest.array().isFinite().select(image.highest.array(), -kInfinity).maxCoeff();
  if (lowest > highest) {
    return {};
  }
  const double size = std::max(std::abs(lowest), std::abs(highest));
  const double margin = highest - lowest > 1e-12 * size ? 0 : std::max(size, 1.0) / 2;
  return {lowest - margin, highest + margin};
}

QImage colourise(const GridImage& image, const ColourRange& range) {
  static const std::array<QRgb, kLevels> table = interpolate_stops();
  const double middle = range.lowest / 2 + range.highest / 2;
  const double levels_per_unit = kLevels / (range.highest - range.lowest);
  QImage picture(static_cast<int>(image.samples.cols()), static_cast<int>(image.samples.rows()),
                 QImage::Format_RGB32);
  for (int row = 0; row < picture.height(); ++row) {
    auto* pixels = reinterpret_cast<QRgb*>(picture.scanLine(row));
    for (int column = 0; column < picture.width(); ++column) {
      const double low = image.lowest(row, column);
      const double high = image.highest(row, column);
      const double level = ((high - middle >= middle - low ? high : low) - range.lowest) * levels_per_unit;
      pixels[column] = std::isfinite(level)
                           ? table[static_cast<std::size_t>(std::clamp(level, 0.0, kLevels - 1.0))]
                           : kNotFiniteColour;
    }
  }
  return picture;
}

}  // namespace sigscope::ui
