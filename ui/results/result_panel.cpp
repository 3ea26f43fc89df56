#include "ui/results/result_panel.hpp"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <algorithm>
#include <cmath>

#include "ui/model/pair/blank.hpp"
#include "ui/model/pair/pin_figures.hpp"
#include "ui/model/settings.hpp"
#include "ui/results/estimate_text.hpp"
#include "ui/style/message_list.hpp"

namespace sigscope::ui {
namespace {

/// The window checks a given order itself, once the user pauses, so that no frame waits for that.
std::optional<Message> measured_warning(const Frame& frame, const PairErrors& errors) {
  const bool is_kernel_off = errors.kernel > kToleratedError * std::max(1.0, std::abs(frame.result->kernel));
  const double error = is_kernel_off ? errors.kernel : errors.similarity.value_or(0);
  if (error <= kToleratedError || !std::isfinite(error) || frame.full_solver == Solver::kAuto) {
    return std::nullopt;
  }
  return Message{"warning",
                 ResultPanel::tr("The order is too low for these paths: the %1 is off by %2.")
                     .arg(is_kernel_off ? ResultPanel::tr("kernel") : ResultPanel::tr("similarity"),
                          number_text(error, 2)),
                 {.automatic = true}};
}

/// Why the figures are what they are. Small paths seem alike mostly through the 1 that every kernel starts
/// from.
QString explanation_of(const Frame& frame, const Comparison& comparison, double error) {
  const Levels& levels = frame.model.options.levels;
  const int highest = levels.highest.value_or(kMaxLevel);
  if (levels.normalize) {
    int lowest = 1;
    while (lowest < highest && levels.weight(lowest) == 0) {
      ++lowest;
    }
    return ResultPanel::tr(
               "The kernel is the %1 of the similarities of levels %2 to %3, which the Levels panel shows.")
        .arg(levels.weights.empty() ? ResultPanel::tr("mean") : ResultPanel::tr("weighted mean"))
        .arg(lowest)
        .arg(highest);
  }
  if (levels.accumulate) {
    return ResultPanel::tr(
               "The kernel compares the paths' subsequences of up to %1 points. The Levels panel shows each "
               "length's part.")
        .arg(highest);
  }
  const double kernel = frame.result->kernel;
  const double from_ends = highest > 0 ? levels.weight(1) * frame.end_term : 0;
  const double size = std::max(1.0, std::abs(kernel));
  // A closed path's end points give only rounding, and the way between may give only the solver's error.
  const double rounding = 1e-12 * size;
  const double noise = std::fmax(rounding, std::min(2 * error, 1e-4 * size));
  const auto term = [](double value, double least, double doubt) {
    const double shown = std::abs(value) < least ? 0 : value;
    return (shown < 0 ? "− " : "+ ") + text_within(std::abs(shown), doubt, 3);
  };
  return ResultPanel::tr(
             "The kernel is %1 %2 from the end points %3 from the way between. Divided by √(%4 × %5), the "
             "paths' kernels with themselves, it is the similarity.")
      .arg(number_text(levels.weight(0), 3), term(from_ends, rounding, 0),
           term(kernel - levels.weight(0) - from_ends, noise, error), number_text(comparison.kernel_xx, 3),
           number_text(comparison.kernel_yy, 3));
}

std::vector<Message> messages_of(const Frame& frame, const std::optional<Outcome<PairErrors>>& errors) {
  if (blank_role(frame.request.state) && frame.failure) {
    return {{"note", as_sentence(frame.failure->what())}};
  }
  std::vector<Message> messages;
  // First, as warnings matter less while there is nothing to compare.
  if (frame.request.state.chosen.x == frame.request.state.chosen.y) {
    messages.push_back({"note", ResultPanel::tr("This path is compared with itself. Open or draw another for "
                                                "Y, or choose Path > Compare Two Ranges.")});
  }
  if (frame.failure) {
    messages.push_back(message_of(*frame.failure));
  } else {
    for (const Warning& warning : frame.result->summary.warnings) {
      messages.push_back(message_of(warning));
    }
    if (const auto warning =
            errors && !errors->failure ? measured_warning(frame, errors->value) : std::nullopt) {
      messages.push_back(*warning);
    }
  }
  if (frame.was_cancelled) {
    messages.push_back(
        {"note",
         ResultPanel::tr("Cancelled before the gradient and the similarity. Press F5 to solve again.")});
  }
  for (const QString& note : frame.request.state.notes) {
    messages.push_back({"note", note});
  }
  return messages;
}

QString error_text(const std::optional<Outcome<PairErrors>>& errors, const std::optional<double>& error) {
  if (!errors) {
    return ResultPanel::tr("error …");
  }
  if (errors->was_cancelled()) {
    return ResultPanel::tr("error not measured");
  }
  return !errors->failure && error && std::isfinite(*error)
             ? ResultPanel::tr("error %1").arg(QString::number(*error, 'e', 1))
             : ResultPanel::tr("error unknown");
}

}  // namespace

ResultPanel::ResultPanel(Workbench& bench, QAction* copy_command)
    : Panel(QStringLiteral("result_panel"), tr("Result")),
      bench_(bench),
      pinned_(steady_label(QStringLiteral("pinned"), TextStyle::kFaint)),
      messages_(new MessageList) {
  auto* row = new QHBoxLayout;
  figures_ = {add_with_error(*row, 4, "kernel", tr("Kernel"), tr("k(X, Y): the last node of the grid")),
              add_with_error(*row, 3, "similarity", tr("Similarity"), tr("k(X, Y) / √(k(X, X) k(Y, Y))")),
              add_with_error(*row, 3, "distance", tr("Distance"), tr("√(k(X, X) + k(Y, Y) − 2 k(X, Y))"))};
  auto* column = new QVBoxLayout(new QWidget);
  column->setContentsMargins(12, 6, 12, 6);
  column->setSpacing(6);
  column->addLayout(row);
  column->addWidget(messages_, 1);
  add_below(column->parentWidget());
  setMinimumWidth(48 * fontMetrics().horizontalAdvance('0'));
  pinned_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  add_control(held_still(pinned_), 1);
  add_control(icon_button(copy_command));

  connect(&bench.solver, &LiveSolver::frame_ready, this, [this] {
    const Frame& frame = *bench_.solver.frame();
    show_values();
    dim(frame.is_rough || (frame.is_preview() && frame.model.options.solver != Solver::kAuto));
  });
  connect(&bench.solver, &LiveSolver::details_due, this, &ResultPanel::show_errors);
  connect(&bench.studies, &Studies::changed, this, [this] {
    show_values();
    show_errors();
  });
  connect(&bench.solver, &LiveSolver::still_working, this, [this] {
    dim(true);
    messages_->show_messages({});
  });
  connect(messages_, &MessageList::remedy_chosen, this,
          [&bench](const QString& description, const Remedy& remedy) {
            edit_settings(bench, Tab::kPair, description, [&](Options& options) { options.apply(remedy); });
          });
}

ResultPanel::Figure ResultPanel::add_with_error(QHBoxLayout& row, int stretch, const QString& name,
                                                const QString& title, const QString& help) {
  QLabel* error = steady_label(name + "_error", TextStyle::kFaint);
  const Figure figure{add_headline(row, name, title, help, error), error};
  row.setStretch(row.count() - 1, stretch);
  QAction* copy = make_action(figure.value, "copy_" + name, tr("Copy in Full"));
  connect(copy, &QAction::triggered, copy,
          [copy] { QGuiApplication::clipboard()->setText(copy->data().toString()); });
  figure.value->addAction(copy);
  figure.value->setContextMenuPolicy(Qt::ActionsContextMenu);
  figure.error->setAccessibleName(tr("Error of the %1").arg(title.toLower()));
  figure.error->setToolTip(tr("The distance from the true value, measured with the series solver"));
  return figure;
}

/// Until the errors are measured, the tolerance stands in, or else those last measured with this solver. So a
/// drag keeps its number of digits.
Estimates ResultPanel::estimates() {
  const Frame& frame = *bench_.solver.frame();
  if (!frame.result) {
    return {};
  }
  const Method method = method_of(frame.model.options);
  const std::pair problem(method, frame.request.state.subject);
  const Estimates estimates = estimates_of(*frame.result, frame.model.options);
  if (const std::optional<Outcome<PairErrors>>& errors = bench_.studies.errors()) {
    measured_ = errors->failure ? std::nullopt : std::optional(errors->value);
    measured_for_ = problem;
  } else if (method.is_automatic()) {
    return estimates;
  }
  return measured_ && measured_for_ == problem ? with_errors(estimates, *measured_) : estimates;
}

void ResultPanel::show_values() {
  const Estimates shown = estimates();
  const bool is_partial = bench_.solver.frame()->is_partial;
  for (std::size_t which = 0; which < shown.size(); ++which) {
    const double value = shown[which].value;
    QLabel* label = figures_[which].value;
    label->setText(std::isnan(value) && is_partial ? "…" : estimate_text(shown, which));
    label->setToolTip(std::isnan(value) ? QString()
                                        : tr("%1\nRight-click to copy it.").arg(exact_text(value)));
    label->actions().first()->setData(exact_text(value));
  }
  show_baseline(shown.front());
}

void ResultPanel::show_baseline(const Estimate& kernel) {
  const Frame& frame = *bench_.solver.frame();
  const Pinned* pin = frame.request.state.baseline();
  if (pin == nullptr || !frame.result) {
    pinned_->clear();
    pinned_->setToolTip({});
    return;
  }
  // A pin keeps no error. Solved in the same way, it has about that of the result on show.
  Estimates before = stored_estimates(*pin);
  double& error = before.front().error;
  error =
      std::isnan(error) && method_of(pin->options) == method_of(frame.model.options) ? kernel.error : error;
  const double change = kernel.value - pin->kernel;
  pinned_->setText(
      tr("pinned %1, change %2").arg(estimate_text(before, 0), text_within(change, kernel.error + error, 3)));
  pinned_->setToolTip(
      tr("The baseline's kernel is %1.\nThe change is %2.").arg(exact_text(pin->kernel), exact_text(change)));
}

void ResultPanel::show_errors() {
  const Frame& frame = *bench_.solver.frame();
  const std::optional<Outcome<PairErrors>>& errors = bench_.studies.errors();
  const PairErrors known = errors ? errors->value : PairErrors();
  const Comparison comparison = frame.result ? frame.result->comparison.value_or(Comparison()) : Comparison();
  const auto& [kernel, similarity, distance] = figures_;
  kernel.error->setText(frame.result && !frame.was_cancelled ? error_text(errors, known.kernel) : QString());
  similarity.error->setText(comparison.similarity ? error_text(errors, known.similarity) : QString());
  distance.error->setText(comparison.distance ? error_text(errors, known.distance) : QString());
  std::vector<Message> messages = messages_of(frame, errors);
  // Not while the paths move, when it could not be read.
  if (comparison.similarity && !frame.request.in_drag && bench_.fitter.state() != Fitter::State::kPlaying) {
    messages.push_back({"note", explanation_of(frame, comparison, known.kernel)});
  }
  messages_->show_messages(messages);
}

void ResultPanel::dim(bool dimmed) {
  for (const Figure& figure : figures_) {
    figure.value->setEnabled(!dimmed);
    figure.error->setEnabled(!dimmed);
  }
}

}  // namespace sigscope::ui
