#include "ui/model/colour/colour_maps.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace sigscope::ui {
namespace {

/// From colours at even steps.
ColourTable interpolated(const std::vector<QRgb>& stops) {
  ColourTable table{};
  for (std::size_t level = 0; level < table.size(); ++level) {
    const double place = static_cast<double>(level * (stops.size() - 1)) / (kColourLevels - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const auto mix = [&](int (*part)(QRgb)) {
      return static_cast<int>(std::lround(
          std::lerp(part(stops[stop]), part(stops[stop + 1]), place - static_cast<double>(stop))));
    };
    table[level] = qRgb(mix(qRed), mix(qGreen), mix(qBlue));
  }
  return table;
}

}  // namespace

const ColourTable& table_of(ColourMap map) {
  static const std::array tables{
      // Viridis and magma: van der Walt, Smith and Firing.
      interpolated({0x440154, 0x48186a, 0x472d7b, 0x424086, 0x3b528b, 0x33638d, 0x2c728e, 0x26828e, 0x21918c,
                    0x1fa088, 0x28ae80, 0x3fbc73, 0x5ec962, 0x84d44b, 0xaddc30, 0xd8e219, 0xfde725}),
      interpolated({0x000004, 0x0a0822, 0x1d1147, 0x36106b, 0x51127c, 0x6a1c81, 0x832681, 0x9c2e7f, 0xb73779,
                    0xd0416f, 0xe75263, 0xf56b5c, 0xfc8961, 0xfea772, 0xfec488, 0xfde2a3, 0xfcfdbf}),
      // Cividis: Nuñez, Anderton and Renslow.
      interpolated({0x00224e, 0x002e6a, 0x1a386f, 0x32436d, 0x434e6c, 0x535a6d, 0x61656f, 0x6f7073, 0x7d7c78,
                    0x8c8878, 0x9b9476, 0xaba072, 0xbcae6c, 0xcdbb63, 0xdec958, 0xf0d846, 0xfee838}),
      // Greys at even steps of CIE lightness.
      interpolated(
          {0x000000, 0x212121, 0x3b3b3b, 0x585858, 0x777777, 0x979797, 0xb9b9b9, 0xdbdbdb, 0xffffff}),
      // ColorBrewer's RdBu, reversed: Cynthia Brewer.
      interpolated({0x053061, 0x2166ac, 0x4393c3, 0x92c5de, 0xd1e5f0, 0xf7f7f7, 0xfddbc7, 0xf4a582, 0xd6604d,
                    0xb2182b, 0x67001f}),
      // Berlin: Fabio Crameri.
      interpolated({0x9eb0ff, 0x79abed, 0x519fd3, 0x3685ad, 0x286886, 0x1d4b61, 0x14303e, 0x111a20, 0x190c09,
                    0x2b0e01, 0x411201, 0x5b1d08, 0x7d341e, 0x9e513f, 0xbe6f63, 0xdf8f89, 0xffadad})};
  return tables.at(static_cast<std::size_t>(std::max(map, ColourMap::kViridis)) - 1);
}

}  // namespace sigscope::ui
