#include "ui/results/result_panel.hpp"

#include <QAction>
#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QToolButton>
#include <algorithm>
#include <cmath>

#include "ui/results/message_list.hpp"

namespace sigscope::ui {
namespace {

/// The engine's warning goes by the lengths of the segments, which can look harmless while the error is not.
std::optional<Message> measured_warning(const Frame& frame, double error) {
  constexpr double kTolerated = 1e-2;
  constexpr double kAimedAt = 1e-3;
  const Options& options = frame.model.options;
  const double share = error / std::max(1.0, std::abs(frame.result->kernel));
  if (share <= kTolerated || !std::isfinite(share) || options.solver == Solver::kSeries ||
      !frame.result->summary.warnings.empty()) {
    return std::nullopt;
  }
  // Each order divides the error by four.
  const int order = std::min(options.order_x, options.order_y) +
                    static_cast<int>(std::ceil(std::log2(share / kAimedAt) / 2));
  return Message{
      "warning",
      ResultPanel::tr("The grid is too coarse: the kernel is off by %1.").arg(number_text(error, 2)),
      {.order = std::min(order, kMaxOrder)}};
}

std::vector<Message> messages_of(const Frame& frame, const std::optional<Outcome<PairErrors>>& errors) {
  std::vector<Message> messages;
  if (frame.failure) {
    messages.push_back(message_of(*frame.failure));
  } else {
    for (const Warning& warning : frame.result->summary.warnings) {
      messages.push_back(message_of(warning));
    }
    if (const auto warning =
            errors && !errors->failure ? measured_warning(frame, errors->value.kernel) : std::nullopt) {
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
  auto* grid = new QGridLayout(new QWidget);
  grid->setContentsMargins(12, 6, 12, 6);
  grid->setVerticalSpacing(0);
  kernel_ = add_figure(*grid, 0, "kernel", tr("Kernel"), tr("k(X, Y): the last node of the grid"));
  similarity_ = add_figure(*grid, 1, "similarity", tr("Similarity"), tr("k(X, Y) / √(k(X, X) k(Y, Y))"));
  distance_ = add_figure(*grid, 2, "distance", tr("Distance"), tr("√(k(X, X) + k(Y, Y) − 2 k(X, Y))"));
  grid->setRowMinimumHeight(3, 6);
  grid->addWidget(messages_, 4, 0, 1, 3);
  grid->setRowStretch(4, 1);
  add_below(grid->parentWidget());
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
            Options options = bench.document.state().options;
            options.apply(remedy);
            bench.document.edit_options(description, options);
          });
}

ResultPanel::Figure ResultPanel::add_figure(QGridLayout& grid, int column, const QString& name,
                                            const QString& title, const QString& help) {
  const Figure figure{steady_label(name, TextStyle::kFigure),
                      steady_label(name + "_error", TextStyle::kFaint)};
  figure.value->setAccessibleName(title);
  figure.value->setToolTip(help + tr("\nRight-click to copy all its digits."));
  QAction* copy = make_action(figure.value, "copy_" + name, tr("Copy in Full"));
  connect(copy, &QAction::triggered, copy,
          [copy] { QGuiApplication::clipboard()->setText(copy->data().toString()); });
  figure.value->addAction(copy);
  figure.value->setContextMenuPolicy(Qt::ActionsContextMenu);
  figure.error->setAccessibleName(tr("Error of the %1").arg(title.toLower()));
  figure.error->setToolTip(tr("The distance from the true value, measured with the series solver"));
  grid.addWidget(plain_label(title, TextStyle::kFaint), 0, column);
  grid.addWidget(held_still(figure.value), 1, column);
  grid.addWidget(figure.error, 2, column);
  grid.setColumnStretch(column, column == 0 ? 4 : 3);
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
  dim(frame.is_preview());
}

void ResultPanel::show_errors() {
  const Frame& frame = *bench_.solver.frame();
  const std::optional<Outcome<PairErrors>>& errors = bench_.studies.errors();
  const PairErrors known = errors ? errors->value : PairErrors();
  const Comparison comparison = frame.result ? frame.result->comparison.value_or(Comparison()) : Comparison();
  kernel_.error->setText(frame.result && !frame.was_cancelled ? error_text(errors, known.kernel) : QString());
  similarity_.error->setText(comparison.similarity ? error_text(errors, known.similarity) : QString());
  distance_.error->setText(comparison.distance ? error_text(errors, known.distance) : QString());
  messages_->show_messages(messages_of(frame, errors));
}

void ResultPanel::dim(bool dimmed) {
  for (const Figure& figure : {kernel_, similarity_, distance_}) {
    figure.value->setEnabled(!dimmed);
    figure.error->setEnabled(!dimmed);
  }
}

}  // namespace sigscope::ui
