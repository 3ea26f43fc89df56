#pragma once

#include <mutex>

#include "sigscope/sets.hpp"
#include "ui/model/collection/collection.hpp"
#include "ui/model/colour/colour_scale.hpp"

namespace sigscope::ui {

using LayoutPointer = std::shared_ptr<const ByRole<Members>>;

/// What the heatmap of a Gram matrix wants to show.
struct GramSight {
  LayoutPointer layout{};
  std::optional<ByRole<Span>> zoom{};
  QSize pixels{400, 400};
  bool is_normalized = true;

  /// The rows and columns in view, within those that there are.
  [[nodiscard]] ByRole<Span> area() const;
  bool operator==(const GramSight&) const = default;
};

struct GramPicture {
  LayoutPointer layout;
  ByRole<Span> area;  ///< What the image covers: whole rows and columns.
  ColourScale scale;
  QImage colours;  ///< Clear where nothing is solved yet.
};

/// A pixel that covers many entries shows the mean of a few.
GramPicture picture_of(const PartialGram& entry, const GramSight& sight);

/// Passes pictures of a matrix in the making from the solver's thread to the window's.
class PartialPictures {
 public:
  void ask_for(const GramSight& sight);
  /// Makes a picture, unless the last is recent.
  void offer(const PartialGram& entry);
  [[nodiscard]] std::shared_ptr<const GramPicture> latest() const;

 private:
  mutable std::mutex mutex_;
  GramSight sight_;
  std::shared_ptr<const GramPicture> latest_;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace sigscope::ui
