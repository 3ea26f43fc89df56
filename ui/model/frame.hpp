#pragma once

#include <QImage>
#include <QRectF>
#include <QSize>
#include <memory>
#include <optional>

#include "sigscope/kernel.hpp"
#include "ui/model/colour_map.hpp"
#include "ui/model/document.hpp"

namespace sigscope::ui {

/// What the heatmap shows. Its units are points of the transformed paths, Y's across and X's down, so that a
/// change of order leaves the view where it is.
struct Viewport {
  std::optional<QRectF> zoom{};  ///< Empty for the whole grid.
  QSize pixels{512, 512};

  bool operator==(const Viewport&) const = default;
};

struct Request {
  DocumentState state;
  Viewport viewport;
  /// In a gesture the fitted model and the colour range are held still.
  bool in_gesture = false;

  bool operator==(const Request&) const = default;
};

struct Picture {
  std::shared_ptr<const GridImage> values;
  QImage colours;
};

/// Everything that is shown for one request. Either `failure` is set, or all the rest.
struct Frame {
  Request request;
  std::optional<Error> failure{};
  Model model{};
  bool model_is_held = false;
  std::shared_ptr<const PairResult>
      result{};  ///< Shared with the previous frame if only the view has changed.
  Picture whole{};
  Picture detail{};  ///< Of the zoomed part, if there is one.
  ColourRange range{};
};

using FramePointer = std::shared_ptr<const Frame>;

/// Reuses what it can of `previous`, which may be null. Throws only to cancel.
Frame compute_frame(const Request& request, const Frame* previous, const Progress& progress);

/// The exception being handled, as an `Error`.
Error current_error();

}  // namespace sigscope::ui
