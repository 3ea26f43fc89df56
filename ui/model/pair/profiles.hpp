// Lines through a layer.
#pragma once

#include <vector>

#include "ui/model/pair/frame.hpp"

namespace sigscope::ui {

using Entry = ByRole<std::int64_t>;

struct Profile {
  std::vector<double> positions{};  ///< In points of a transformed path.
  std::vector<double> values{};
  /// The extremes of the entries left out before each value; empty if those are not known, or there are none.
  std::vector<double> lowest{};
  std::vector<double> highest{};
};

struct Profiles {
  ByRole<Profile> along;  ///< The column runs along X, and the row along Y.
  /// Against X, on the line from the grid's origin through the entry: both prefixes growing in proportion.
  Profile diagonal;
};

/// The finest picture of the frame that holds an entry.
const GridImage& image_holding(const Frame& frame, const Entry& entry);

/// From the values at hand, which on a shrunk grid are those of the nearest row and column that were sampled.
Profiles sampled_profiles(const Frame& frame, const Entry& entry);

/// The entry's own row or column, over the part in view.
Profile exact_profile(const Frame& frame, const Entry& entry, Role along, const Progress& progress);

/// A figure for each row, which runs along X, and for each column.
ByRole<Profile> reduced_profiles(const std::shared_ptr<const Layer>& layer, const GridWindow& window,
                                 Reduction reduction, const Progress& progress);

}  // namespace sigscope::ui
