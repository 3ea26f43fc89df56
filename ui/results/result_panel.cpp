#include "ui/results/result_panel.hpp"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <algorithm>
#include <cmath>

#include "ui/model/settings.hpp"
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
  const double kernel = frame.result->kernel;
  const double size = std::max(1.0, std::abs(kernel));
  // A closed path's end points give only rounding, and the way between may give only the solver's error.
  const double rounding = 1e-12 * size;
  const double noise = std::fmax(rounding, std::min(2 * error, 1e-4 * size));
  const auto term = [](double value, double least) {
    const double shown = std::abs(value) < least ? 0 : value;
    return (shown < 0 ? "− " : "+ ") + number_text(std::abs(shown), 3);
  };
  return ResultPanel::tr(
             "The kernel is 1 %1 from the end points %2 from the way between. Divided by √(%3 × %4), the "
             "paths' kernels with themselves, it is the similarity.")
      .arg(term(frame.end_term, rounding), term(kernel - 1 - frame.end_term, noise),
           number_text(comparison.kernel_xx, 3), number_text(comparison.kernel_yy, 3));
}

std::vector<Message> messages_of(const Frame& frame, const std::optional<Outcome<PairErrors>>& errors) {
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
  kernel_ = add_with_error(*row, 4, "kernel", tr("Kernel"), tr("k(X, Y): the last node of the grid"));
  similarity_ = add_with_error(*row, 3, "similarity", tr("Similarity"), tr("k(X, Y) / √(k(X, X) k(Y, Y))"));
  distance_ = add_with_error(*row, 3, "distance", tr("Distance"), tr("√(k(X, X) + k(Y, Y) − 2 k(X, Y))"));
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

  connect(&bench.solver, &LiveSolver::frame_ready, this, &ResultPanel::show_values);
  connect(&bench.solver, &LiveSolver::details_due, this, &ResultPanel::show_errors);
  connect(&bench.studies, &Studies::changed, this, &ResultPanel::show_errors);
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
  const Figure figure{
      add_headline(row, name, title, help + tr("\nRight-click to copy all its digits."), error), error};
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

void ResultPanel::show_values() {
  const Frame& frame = *bench_.solver.frame();
  const auto show = [&](const Figure& figure, const std::optional<double>& value, int digits) {
    const QString missing = frame.is_partial ? "…" : "–";
    // An exponent takes the room of some digits.
    const bool is_long = value && number_text(*value, digits).contains('e');
    figure.value->setText(value ? number_text(*value, is_long ? digits - 2 : digits) : missing);
    figure.value->actions().first()->setData(exact_text(value.value_or(NAN)));
  };
  const Comparison comparison = frame.result ? frame.result->comparison.value_or(Comparison()) : Comparison();
  show(kernel_, frame.result ? std::optional(frame.result->kernel) : std::nullopt, 7);
  show(similarity_, comparison.similarity, 5);
  show(distance_, comparison.distance, 5);
  const std::optional<Pinned>& pinned = frame.request.state.pinned;
  pinned_->setText(pinned && frame.result ? tr("pinned %1, change %2")
                                                .arg(number_text(pinned->kernel, 7),
                                                     number_text(frame.result->kernel - pinned->kernel, 3))
                                          : QString());
  dim(frame.is_preview() && frame.model.options.solver != Solver::kAuto);
}

void ResultPanel::show_errors() {
  const Frame& frame = *bench_.solver.frame();
  const std::optional<Outcome<PairErrors>>& errors = bench_.studies.errors();
  const PairErrors known = errors ? errors->value : PairErrors();
  const Comparison comparison = frame.result ? frame.result->comparison.value_or(Comparison()) : Comparison();
  kernel_.error->setText(frame.result && !frame.was_cancelled ? error_text(errors, known.kernel) : QString());
  similarity_.error->setText(comparison.similarity ? error_text(errors, known.similarity) : QString());
  distance_.error->setText(comparison.distance ? error_text(errors, known.distance) : QString());
  std::vector<Message> messages = messages_of(frame, errors);
  // Not while the paths move, when it could not be read.
  if (comparison.similarity && !frame.request.in_drag && bench_.fitter.state() != Fitter::State::kPlaying) {
    messages.push_back({"note", explanation_of(frame, comparison, known.kernel)});
  }
  messages_->show_messages(messages);
}

void ResultPanel::dim(bool dimmed) {
  for (const Figure& figure : {kernel_, similarity_, distance_}) {
    figure.value->setEnabled(!dimmed);
    figure.error->setEnabled(!dimmed);
  }
}

}  // namespace sigscope::ui
