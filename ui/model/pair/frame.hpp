#pragma once

#include <QSize>
#include <memory>
#include <optional>

#include "sigscope/kernel.hpp"
#include "ui/model/colour/colour_scale.hpp"
#include "ui/model/view.hpp"

namespace sigscope::ui {

/// What the heatmap needs of a frame.
struct Sight {
  LayerKind layer = LayerKind::kGrid;
  Colouring colouring{};
  std::optional<Area> zoom{};
  QSize pixels{512, 512};
  std::string formula{};       ///< Empty unless that is the layer.
  std::optional<int> level{};  ///< If set, the layer is the grid of this level alone.

  /// Takes the view's layer.
  void show_layer_of(const ViewState& view) {
    layer = view.layer;
    formula = layer == LayerKind::kFormula ? view.layer_formula : "";
    level = layer == LayerKind::kGrid ? view.level : std::nullopt;
  }
  [[nodiscard]] bool has_layer_of(const Sight& other) const {
    return layer == other.layer && formula == other.formula && level == other.level;
  }
  /// Whether the layer is the grid that ends in the result.
  [[nodiscard]] bool shows_kernel() const { return layer == LayerKind::kGrid && !level; }

  bool operator==(const Sight&) const = default;
};

struct Request {
  DocumentState state;
  Sight sight{};
  /// In a drag the fitted model and the colours are held still, and a slow solve gives way to a preview.
  bool in_drag = false;

  bool operator==(const Request&) const = default;
};

/// Everything that is shown for one request. Parts that a change leaves alone are shared with the frame
/// before.
struct Frame {
  Request request;
  std::optional<Error> failure{};  ///< Why there is no result.
  std::shared_ptr<const PairResult> result{};
  /// Unless the levels accumulate, the sum of the gram: the part of the kernel that depends on the ends
  /// alone.
  double end_term = 0;
  /// A large grid is shown before its gradient and its comparison, which take several times as long.
  bool is_partial = false;
  bool was_cancelled = false;  ///< While it was partial, so those never came.

  /// Both are set, even after an overflow, unless the paths and options cannot be used at all.
  Model model{};
  ByRole<PathPointer> transformed{};
  bool model_is_held = false;
  ByRole<int> full_order{};  ///< The model's orders are lower than these in a preview.
  Solver full_solver{};   ///< Finite differences stand in for a series, given or automatic, that is slow even
                          ///< at order 0.
  bool is_rough = false;  ///< The automatic solver had a looser tolerance, to keep up with a drag.
  bool skips_gradient = false;  ///< To keep up with a drag of levels, which have no cheaper method.
  double solve_milliseconds = 0;

  std::optional<Error> layer_failure{};  ///< Why there is no layer, if the model is not to blame.
  std::shared_ptr<const Layer> layer{};
  Picture whole{};
  Picture detail{};           ///< Of the zoomed part, if there is one.
  bool keeps_sketch = false;  ///< As the user cancelled the search for its peaks.
  ColourScale scale{};

  [[nodiscard]] const Picture& shown() const { return detail.values ? detail : whole; }
  /// Whether another frame for the same request would add nothing.
  [[nodiscard]] bool is_final() const {
    return !is_partial && (!shown().is_sketch || keeps_sketch || request.in_drag);
  }
  [[nodiscard]] bool has_model() const { return transformed.x != nullptr; }
  [[nodiscard]] bool is_preview() const {
    return is_rough || skips_gradient ||
           full_order != ByRole<int>{model.options.order_x, model.options.order_y} ||
           full_solver != model.options.solver;
  }
  /// These need a layer.
  [[nodiscard]] const LayerAxis& axis(Role role) const {
    return role == Role::kX ? layer->rows() : layer->columns();
  }
  /// An entry's colour reaches half a step to either side of it.
  [[nodiscard]] Span extent(Role role) const {
    return {axis(role).position_of(-0.5), axis(role).position_of(static_cast<double>(axis(role).size) - 0.5)};
  }
  [[nodiscard]] std::int64_t nearest_index(Role role, double position) const;
  /// The entries that an area touches.
  [[nodiscard]] GridWindow window_over(const Area& area) const;
  /// The zoom, moved to lie within the layer; all of it if there is none.
  [[nodiscard]] Area confined(const std::optional<Area>& zoom) const;
};

using FramePointer = std::shared_ptr<const Frame>;

inline const ImageAxis& axis_in(const GridImage& image, Role role) {
  return role == Role::kX ? image.rows : image.columns;
}

/// Reuses what it can of `previous`, which may be null, and adds to it if it is of the same request and not
/// final. Throws only to cancel.
Frame compute_frame(const Request& request, const Frame* previous, const Progress& progress);

/// Never partial. Throws `Error` if there is no result.
Frame complete_frame(const Request& request, const Frame* previous, const Progress& progress);

/// What is left to show when the user has cancelled the work on `request`.
Frame cancelled_frame(const Request& request, const Frame* previous);

}  // namespace sigscope::ui
