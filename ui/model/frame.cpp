#include "ui/model/frame.hpp"

#include <algorithm>
#include <cmath>
#include <new>

namespace sigscope::ui {
namespace {

bool same_paths(const DocumentState& first, const DocumentState& second) {
  return first.entry(Role::kX) == second.entry(Role::kX) && first.entry(Role::kY) == second.entry(Role::kY);
}

/// Options without those that a fit does not depend on.
Options fit_inputs(Options options) {
  options.order_x = options.order_y = 0;
  return options;
}

bool depends_on_paths(const Options& options) {
  return options.transforms.standardize || options.auto_scale || options.auto_sigma || options.auto_order ||
         options.tolerance > 0;
}

void settle_model(Frame& frame, const Frame* previous, const Progress& progress) {
  const DocumentState& state = frame.request.state;
  if (previous != nullptr && fit_inputs(previous->request.state.options) == fit_inputs(state.options)) {
    const bool is_exact = same_paths(previous->request.state, state) && !previous->model_is_held;
    if (is_exact || (frame.request.in_gesture && previous->request.state.subject == state.subject)) {
      frame.model = previous->model;
      frame.model_is_held = !is_exact && depends_on_paths(state.options);
      if (!state.options.auto_order && state.options.tolerance == 0) {
        frame.model.options.order_x = state.options.order_x;
        frame.model.options.order_y = state.options.order_y;
      }
      return;
    }
  }
  frame.model = fit_model(state.options, state.path(Role::kX), state.path(Role::kY), progress);
}

bool has_same_result(const Frame& frame, const Frame* previous) {
  return previous != nullptr && same_paths(previous->request.state, frame.request.state) &&
         previous->request.state.options == frame.request.state.options &&
         previous->model_is_held == frame.model_is_held;
}

WindowAxis nodes_between(double from, double to, int order, std::int64_t nodes, int pixels) {
  const auto node_at = [&](double position) {
    return std::clamp<std::int64_t>(std::llround(std::ldexp(position, order)), 0, nodes - 1);
  };
  return {node_at(from), node_at(to) + 1, pixels};
}

void solve_frame(Frame& frame, const Frame* previous, const Progress& progress) {
  const Path& x = frame.request.state.path(Role::kX);
  const Path& y = frame.request.state.path(Role::kY);
  const Viewport& viewport = frame.request.viewport;
  const GridWindow whole{{.resolution = viewport.pixels.height()}, {.resolution = viewport.pixels.width()}};
  if (has_same_result(frame, previous)) {
    frame.result = previous->result;
    frame.whole.values = previous->request.viewport.pixels == viewport.pixels
                             ? previous->whole.values
                             : std::make_shared<GridImage>(grid_window(x, y, frame.model, whole, progress));
  } else {
    PairResult result = solve_pair(x, y, frame.model, {true, GradientOf::kKernel, whole}, progress);
    frame.whole.values =
        std::make_shared<GridImage>(std::exchange(result.image, std::nullopt).value_or(GridImage()));
    frame.result = std::make_shared<PairResult>(std::move(result));
  }
  if (viewport.zoom) {
    const Options& options = frame.model.options;
    const GridShape shape = grid_shape(x, y, options);
    const GridWindow window{nodes_between(viewport.zoom->top(), viewport.zoom->bottom(), options.order_x,
                                          shape.rows, viewport.pixels.height()),
                            nodes_between(viewport.zoom->left(), viewport.zoom->right(), options.order_y,
                                          shape.columns, viewport.pixels.width())};
    frame.detail.values = std::make_shared<GridImage>(grid_window(x, y, frame.model, window, progress));
  }
}

void colour_frame(Frame& frame, const Frame* previous) {
  frame.range = frame.request.in_gesture && previous != nullptr
                    ? previous->range
                    : range_of(frame.detail.values ? *frame.detail.values : *frame.whole.values);
  for (Picture* picture : {&frame.whole, &frame.detail}) {
    if (picture->values) {
      picture->colours = colourise(*picture->values, frame.range);
    }
  }
}

}  // namespace

Frame compute_frame(const Request& request, const Frame* previous, const Progress& progress) {
  previous = previous != nullptr && !previous->failure ? previous : nullptr;
  try {
    Frame frame{request};
    settle_model(frame, previous, progress);
    solve_frame(frame, previous, progress);
    colour_frame(frame, previous);
    return frame;
  } catch (const std::exception&) {
    const Error error = current_error();
    if (error.kind() == ErrorKind::kCancelled) {
      throw;
    }
    return {request, error};
  }
}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return {ErrorKind::kTooLarge,
            "there is not enough memory for this; lower the order, or use shorter paths"};
  } catch (const std::exception& error) {
    return {ErrorKind::kBadInput, error.what()};
  }
}

}  // namespace sigscope::ui
