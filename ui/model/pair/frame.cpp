#include "ui/model/pair/frame.hpp"

#include <algorithm>

#include "ui/model/pair/blank.hpp"
#include "ui/model/task.hpp"

namespace sigscope::ui {
namespace {

/// By their numbers, so that renaming one costs no solve.
bool same_paths(const DocumentState& first, const DocumentState& second) {
  return std::ranges::all_of(kRoles, [&](Role role) {
    const Path& one = first.path(role);
    const Path& other = second.path(role);
    return &one == &other ||
           (have_same_numbers(one, other) && is_blank(first.entry(role)) == is_blank(second.entry(role)) &&
            one.channel_names == other.channel_names && one.times_are_dates == other.times_are_dates &&
            one.utc_offsets == other.utc_offsets);
  });
}

bool chooses_order(const Options& options) {
  return options.solver == Solver::kFiniteDifference && options.tolerance > 0 && !options.levels.highest;
}

/// Options without those that a fit does not depend on.
Options fit_inputs(Options options) {
  if (!chooses_order(options)) {
    options.order_x = options.order_y = 0;
  }
  return options;
}

/// The planner needs no order, so where none is given the grid is as fine as a heatmap can show.
ByRole<int> orders_for(const DocumentState& state) {
  constexpr double kMostNodes = 3e5;
  constexpr int kFinestOrder = 5;
  Options options = state.options;
  if (const Method method = method_of(options);
      !method.is_automatic() || options.order_x != kNoOrder || options.levels.discrete) {
    return {method.order_x, method.order_y};
  }
  int order = kFinestOrder + 1;
  do {
    options.order_x = options.order_y = --order;
  } while (order > 0 && grid_shape(state.path(Role::kX), state.path(Role::kY), options).nodes() > kMostNodes);
  return {order, order};
}

bool depends_on_paths(const Options& options) {
  return options.transforms.standardize || options.auto_scale || options.auto_sigma || chooses_order(options);
}

/// Runs a stage, and returns why it failed.
template <class Stage>
std::optional<Error> failure_of(const Stage& stage) {
  try {
    stage();
    return std::nullopt;
  } catch (const std::exception&) {
    Error error = current_error();
    if (error.kind() == ErrorKind::kCancelled) {
      throw;
    }
    return error;
  }
}

constexpr double kLateMilliseconds = 50;
constexpr double kScreenMilliseconds = 10;  ///< What painting leaves of a frame at 60 Hz.
constexpr double kRoughTolerance = 1e-3;    ///< The planner then takes degree 4, at half the cost of 6.

/// How many orders to drop so that a drag's next frame comes in time, from how long the last one took.
int orders_to_drop(const Frame& previous) {
  const Options& solved = previous.model.options;
  // The planner's numbers do not depend on the orders, so only the picture pays for keeping up with the
  // screen.
  const double late = solved.solver == Solver::kAuto ? kScreenMilliseconds : kLateMilliseconds;
  const double aim = late / 2;
  const int dropped =
      std::max(previous.full_order.x - solved.order_x, previous.full_order.y - solved.order_y);
  if (previous.solve_milliseconds > late) {
    return dropped + static_cast<int>(orders_to_divide_by(previous.solve_milliseconds / aim));
  }
  return std::max(4 * previous.solve_milliseconds < aim ? dropped - 1 : dropped, 0);
}

/// For the rest of the drag: the series costs too many times more for a quick frame to say when it would do.
bool drops_series(const Frame& previous) {
  const Options& solved = previous.model.options;
  return previous.full_solver != Solver::kFiniteDifference &&
         (solved.solver == Solver::kFiniteDifference ||
          (solved.order_x + solved.order_y == 0 && previous.solve_milliseconds > kLateMilliseconds));
}

/// Even at order 0. It holds for the rest of the drag, or the last digits or the arrows would flicker.
bool misses_the_screen(const Frame& previous) {
  const Method solved = method_of(previous.model.options);
  return previous.is_rough || previous.skips_gradient ||
         (solved.is_automatic() && solved.order_x + solved.order_y == 0 &&
          previous.solve_milliseconds > kScreenMilliseconds);
}

/// Solves in full unless `paced_by`, the frame before in a drag, calls for a preview.
void set_pace(Frame& frame, const Frame* paced_by) {
  // Levels are exact sums, which have no cheaper method and no tolerance.
  const bool may_be_rough = paced_by != nullptr && !frame.model.options.levels.highest;
  frame.skips_gradient = paced_by != nullptr && !may_be_rough && misses_the_screen(*paced_by);
  const bool stands_in = may_be_rough && drops_series(*paced_by);
  const int dropped = paced_by != nullptr ? orders_to_drop(*paced_by) : 0;
  Options& options = frame.model.options;
  options.solver = stands_in ? Solver::kFiniteDifference : frame.full_solver;
  if (frame.full_solver == Solver::kAuto) {
    const double wanted = frame.request.state.options.tolerance;
    frame.is_rough = !stands_in && wanted < kRoughTolerance && may_be_rough && misses_the_screen(*paced_by);
    options.tolerance = frame.is_rough ? kRoughTolerance : wanted;
  }
  options.order_x = std::max(frame.full_order.x - dropped, 0);
  options.order_y = std::max(frame.full_order.y - dropped, 0);
}

/// Whether a solve's time may be mostly that of starting the GPU, and so says nothing of the next.
bool includes_start(const Frame& frame, const Frame* previous, double milliseconds) {
  constexpr double kLongestStartMilliseconds = 2000;
  const auto is_on_gpu = [](const Frame* any) {
    return any != nullptr && any->result && any->result->summary.device == Device::kCuda;
  };
  return is_on_gpu(&frame) && !is_on_gpu(previous) && milliseconds < kLongestStartMilliseconds;
}

void settle_model(Frame& frame, const Frame* previous, const Progress& progress) {
  const DocumentState& state = frame.request.state;
  const bool has_fit = previous != nullptr && previous->result &&
                       fit_inputs(previous->request.state.options) == fit_inputs(state.options);
  const bool is_exact = has_fit && same_paths(previous->request.state, state) && !previous->model_is_held;
  const bool holds = has_fit && frame.request.in_drag && previous->request.state.subject == state.subject;
  if (is_exact || holds) {
    frame.model = previous->model;
    frame.model_is_held = !is_exact && depends_on_paths(state.options);
    frame.full_order = chooses_order(state.options) ? previous->full_order : orders_for(state);
  } else {
    frame.model = fit_model(state.options, state.path(Role::kX), state.path(Role::kY), progress);
    const Method fitted = method_of(frame.model.options);
    frame.full_order =
        chooses_order(state.options) ? ByRole<int>{fitted.order_x, fitted.order_y} : orders_for(state);
  }
  frame.full_solver = method_of(state.options).solver;
  set_pace(frame, holds && previous->full_order == frame.full_order ? previous : nullptr);
  frame.transformed = {std::make_shared<Path>(transformed(state.path(Role::kX), frame.model)),
                       std::make_shared<Path>(transformed(state.path(Role::kY), frame.model))};
}

bool has_same_result(const Request& request, const Frame& previous) {
  return previous.has_model() && same_paths(previous.request.state, request.state) &&
         previous.request.state.options == request.state.options &&
         (request.in_drag || (!previous.model_is_held && !previous.is_preview())) &&
         (!previous.failure || previous.failure->kind() == ErrorKind::kNumerical);
}

GridWindow at_resolution(GridWindow window, const QSize& pixels) {
  window.rows.resolution = pixels.height();
  window.columns.resolution = pixels.width();
  return window;
}

/// The gram's entries are differences, so their sum is the one entry of the two chords.
double end_term_of(const Frame& frame) {
  const auto chord = [](const Path& path) {
    return Path{path.points(std::array{Eigen::Index{0}, path.length() - 1}, Eigen::indexing::all)};
  };
  const Model plain{{.static_kernel = frame.model.options.static_kernel, .device = Device::kCpu}};
  return gram_matrix(chord(*frame.transformed.x), chord(*frame.transformed.y), plain)(0, 0);
}

void solve_result(Frame& frame, const Progress& progress) {
  constexpr double kMostNodesAtOnce = 2e8;
  const DocumentState& state = frame.request.state;
  frame.is_partial =
      !frame.is_partial &&
      grid_shape(state.path(Role::kX), state.path(Role::kY), frame.model.options).nodes() > kMostNodesAtOnce;
  PairRequest request =
      frame.is_partial ? PairRequest()
                       : PairRequest{true, frame.skips_gradient ? GradientOf::kNothing : GradientOf::kKernel};
  request.checks_accuracy = false;  // `Studies` does, once the user pauses.
  if (frame.request.sight.shows_kernel() && !frame.whole.values) {
    request.window = at_resolution({}, frame.request.sight.pixels);
  }
  PairResult result = solve_pair(state.path(Role::kX), state.path(Role::kY), frame.model, request, progress);
  if (result.image) {
    frame.whole.values = std::make_shared<GridImage>(std::move(*result.image));
    result.image.reset();
  }
  frame.result = std::make_shared<PairResult>(std::move(result));
  frame.end_term = frame.model.options.levels.accumulate ? 0 : end_term_of(frame);
}

bool needs_pinned(const Sight& sight) {
  return sight.layer == LayerKind::kFormula ? uses_pinned(sight.formula)
                                            : sight.layer == LayerKind::kDifference;
}

/// By what is solved, so that a new title costs no solve.
bool has_same_baseline(const DocumentState& first, const DocumentState& second) {
  const Pinned* one = first.baseline();
  const Pinned* other = second.baseline();
  return one != nullptr && other != nullptr ? one->paths == other->paths && one->options == other->options
                                            : one == other;
}

void drop_layer(Frame& frame) {
  frame.layer.reset();
  frame.whole = frame.detail = {};
}

/// `previous`, which has the same result, less whatever else the request has outdated.
Frame carried_over(const Request& request, const Frame& previous) {
  Frame frame = previous;
  frame.request = request;
  const Sight& before = previous.request.sight;
  const Sight& now = request.sight;
  if (!before.has_layer_of(now) ||
      (needs_pinned(now) && !has_same_baseline(previous.request.state, request.state))) {
    drop_layer(frame);
  }
  if (before.pixels != now.pixels) {
    frame.whole = {};
  }
  if (before.pixels != now.pixels || before.zoom != now.zoom) {
    frame.detail = {};
  }
  return frame;
}

Levels level_alone(int level, const Levels& kind) {
  std::vector<double> weights(static_cast<std::size_t>(std::clamp(level, 0, kMaxLevel)) + 1);
  weights.back() = 1;
  return {.highest = level, .weights = weights, .discrete = kind.discrete, .accumulate = kind.accumulate};
}

Model model_for_layer(const Frame& frame) {
  const Sight& sight = frame.request.sight;
  Model model = frame.model;
  if (sight.level) {
    model.options.levels = level_alone(*sight.level, model.options.levels);
  }
  return model;
}

std::shared_ptr<const Layer> make_layer(const Frame& frame, const Progress& progress) {
  const DocumentState& state = frame.request.state;
  const Sight& sight = frame.request.sight;
  if (sight.shows_kernel() && frame.result) {
    return std::make_shared<Layer>(*frame.result, state.path(Role::kX), state.path(Role::kY), frame.model,
                                   progress);
  }
  std::optional<ModelledPair> earlier;
  if (const Pinned* baseline = state.baseline(); baseline != nullptr && needs_pinned(sight)) {
    const ByRole<PathPointer>& paths = baseline->paths;
    earlier = {*paths.x, *paths.y, fit_model(baseline->options, *paths.x, *paths.y)};
    earlier->model.options.device = frame.model.options.device;  // Its own may not be on this machine.
  }
  const auto layer_of = [&](const auto& what) {
    return std::make_shared<Layer>(what, state.path(Role::kX), state.path(Role::kY), model_for_layer(frame),
                                   earlier ? &*earlier : nullptr, progress);
  };
  return sight.layer == LayerKind::kFormula ? layer_of(sight.formula) : layer_of(sight.layer);
}

/// With `refines`, a sketch on show gives way to the exact picture.
void fill_pictures(Frame& frame, bool refines, const Progress& progress) {
  const Sight& sight = frame.request.sight;
  const auto fill = [&](Picture& picture, const GridWindow& part) {
    const GridWindow window = at_resolution(part, sight.pixels);
    const bool is_refined = refines && picture.is_sketch && &picture == &frame.shown();
    if (picture.values && !is_refined) {
      return;
    }
    std::optional<GridImage> sketch = picture.values ? std::nullopt : frame.layer->sketch(window, progress);
    picture = {.values = std::make_shared<GridImage>(sketch ? std::move(*sketch)
                                                            : frame.layer->image(window, progress)),
               .is_sketch = sketch.has_value()};
  };
  if (!frame.layer) {
    frame.layer = make_layer(frame, progress);
  }
  fill(frame.whole, {});
  if (sight.zoom) {
    fill(frame.detail, frame.window_over(frame.confined(sight.zoom)));
  }
}

void colour_pictures(Frame& frame, const Frame* previous) {
  const Sight& sight = frame.request.sight;
  const bool holds = frame.request.in_drag && previous != nullptr && previous->layer &&
                     previous->request.sight.has_layer_of(sight) &&
                     previous->request.sight.colouring == sight.colouring;
  const ColourScale before = frame.scale;
  // A level, like a formula, may or may not go to both sides of 0.
  const LayerKind kind = sight.level ? LayerKind::kFormula : sight.layer;
  frame.scale = holds ? previous->scale : ColourScale(sight.colouring, kind, *frame.shown().values);
  for (Picture* picture : {&frame.whole, &frame.detail}) {
    if (picture->values && (picture->colours.isNull() || frame.scale != before)) {
      const bool is_sketch = picture->is_sketch;
      *picture = colourise(picture->values, frame.scale);
      picture->is_sketch = is_sketch;
    }
  }
}

}  // namespace

std::int64_t Frame::nearest_index(Role role, double position) const {
  return std::llround(
      std::clamp(axis(role).index_at(position), 0.0, static_cast<double>(axis(role).size - 1)));
}

GridWindow Frame::window_over(const Area& area) const {
  return {{nearest_index(Role::kX, area.x.from), nearest_index(Role::kX, area.x.to) + 1},
          {nearest_index(Role::kY, area.y.from), nearest_index(Role::kY, area.y.to) + 1}};
}

Area Frame::confined(const std::optional<Area>& zoom) const {
  Area area{extent(Role::kX), extent(Role::kY)};
  for (const Role role : kRoles) {
    if (zoom) {
      // A coarser order or layer would otherwise leave the view inside one entry.
      const Span& wanted = (*zoom)[role];
      area[role] = wanted
                       .scaled(std::max(1.0, 2 * axis(role).spacing() / wanted.size()),
                               wanted.from + wanted.size() / 2)
                       .confined_to(area[role]);
    }
  }
  return area;
}

Frame compute_frame(const Request& request, const Frame* previous, const Progress& progress) {
  const bool solves = previous == nullptr || !has_same_result(request, *previous);
  const bool is_repeat = !solves && previous->request == request;
  const bool refines = is_repeat && !previous->is_partial && !previous->keeps_sketch;
  const Task::Clock::time_point start = Task::Clock::now();
  Frame frame = solves ? Frame{request} : carried_over(request, *previous);
  if (solves) {
    frame.failure = failure_of([&] {
      require_paths(request.state);
      settle_model(frame, previous, progress);
      solve_result(frame, progress);
    });
  } else if (frame.is_partial && is_repeat) {
    frame.failure = failure_of([&] { solve_result(frame, progress); });
  }
  if (frame.failure) {
    frame.result.reset();
    frame.is_partial = false;
  }
  // After an overflow the grid shows where it happened.
  if (frame.has_model() && (!frame.failure || frame.failure->kind() == ErrorKind::kNumerical)) {
    frame.layer_failure = failure_of([&] {
      fill_pictures(frame, refines, progress);
      colour_pictures(frame, previous);
    });
  }
  if (frame.layer_failure) {
    drop_layer(frame);
  }
  const std::chrono::duration<double, std::milli> elapsed = Task::Clock::now() - start;
  if (solves || frame.layer != previous->layer) {
    frame.solve_milliseconds = includes_start(frame, previous, elapsed.count()) ? 0 : elapsed.count();
  }
  return frame;
}

Frame complete_frame(const Request& request, const Frame* previous, const Progress& progress) {
  std::optional<Frame> start;
  if (previous != nullptr && !previous->was_cancelled) {
    start.emplace(*previous).keeps_sketch = true;
  }
  Frame frame = compute_frame(request, start ? &*start : nullptr, progress);
  if (frame.is_partial) {
    frame = compute_frame(request, &frame, progress);
  }
  if (frame.failure) {
    throw Error(*frame.failure);
  }
  return frame;
}

Frame cancelled_frame(const Request& request, const Frame* previous) {
  const Error error(ErrorKind::kCancelled, "cancelled. Press F5 to solve again");
  if (previous == nullptr || !has_same_result(request, *previous)) {
    return {request, error};
  }
  Frame frame = carried_over(request, *previous);
  frame.was_cancelled = frame.was_cancelled || frame.is_partial;
  frame.is_partial = false;
  frame.keeps_sketch = true;
  if (!frame.whole.values) {
    drop_layer(frame);
    frame.layer_failure = error;
  }
  return frame;
}

}  // namespace sigscope::ui
