#include "ui/results/result_panel.hpp"

#include <QGridLayout>
#include <QLabel>

#include "ui/results/message_list.hpp"
#include "ui/style/theme.hpp"

namespace sigscope::ui {
namespace {

QLabel* add_figure(QGridLayout* grid, int column, const char* name, const QString& title,
                   const QString& help) {
  QLabel* figure = plain_label({}, "figure");
  figure->setObjectName(name);
  figure->setAccessibleName(title);
  figure->setToolTip(help);
  figure->setTextInteractionFlags(Qt::TextSelectableByMouse);
  // Or the panels would shift whenever a figure changed its length.
  figure->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  grid->addWidget(plain_label(title, "faint"), 0, column);
  grid->addWidget(figure, 1, column);
  grid->setColumnStretch(column, column == 0 ? 4 : 3);
  return figure;
}

void show_figure(QLabel* label, const std::optional<double>& value, int digits) {
  label->setText(value ? number_text(*value, digits) : QStringLiteral("–"));
}

std::vector<Message> messages_of(const Frame& frame) {
  std::vector<Message> messages;
  if (frame.failure) {
    messages.push_back({"error", as_sentence(frame.failure->what()), frame.failure->remedy()});
  } else {
    for (const Warning& warning : frame.result->summary.warnings) {
      messages.push_back({"warning", as_sentence(warning.message), warning.remedy});
    }
  }
  for (const QString& note : frame.request.state.notes) {
    messages.push_back({"note", note});
  }
  return messages;
}

}  // namespace

ResultPanel::ResultPanel(Document& document, const LiveSolver& solver) : messages_(new MessageList) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(12, 10, 12, 8);
  grid->setVerticalSpacing(0);
  kernel_ = add_figure(grid, 0, "kernel", tr("Kernel"), tr("k(X, Y): the last node of the grid"));
  similarity_ = add_figure(grid, 1, "similarity", tr("Similarity"), tr("k(X, Y) / √(k(X, X) k(Y, Y))"));
  distance_ = add_figure(grid, 2, "distance", tr("Distance"), tr("√(k(X, X) + k(Y, Y) − 2 k(X, Y))"));
  grid->setRowMinimumHeight(2, 8);
  grid->addWidget(messages_, 3, 0, 1, 3);
  grid->setRowStretch(3, 1);

  connect(&solver, &LiveSolver::frame_ready, this, [this, &solver] { show_frame(*solver.frame()); });
  connect(&solver, &LiveSolver::still_working, this, [this] { dim(true); });
  connect(messages_, &MessageList::remedy_chosen, this,
          [&document](const QString& description, const Remedy& remedy) {
            Options options = document.state().options;
            options.apply(remedy);
            document.edit_options(description, options);
          });
}

void ResultPanel::show_frame(const Frame& frame) {
  const Comparison comparison = frame.result ? frame.result->comparison.value_or(Comparison()) : Comparison();
  show_figure(kernel_, frame.result ? std::optional(frame.result->kernel) : std::nullopt, 7);
  show_figure(similarity_, comparison.similarity, 5);
  show_figure(distance_, comparison.distance, 5);
  messages_->show_messages(messages_of(frame));
  dim(false);
}

void ResultPanel::dim(bool dimmed) {
  for (QLabel* figure : {kernel_, similarity_, distance_}) {
    figure->setEnabled(!dimmed);
  }
}

}  // namespace sigscope::ui
