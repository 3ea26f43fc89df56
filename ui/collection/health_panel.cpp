#include <QCheckBox>
#include <QHBoxLayout>
#include <QLabel>
#include <cmath>

#include "ui/collection/common.hpp"
#include "ui/collection/panels.hpp"
#include "ui/model/settings.hpp"
#include "ui/style/message_list.hpp"

namespace sigscope::ui {
namespace {

QString summary_of(const SetGram& gram) {
  return QObject::tr("%1 cells in %2")
      .arg(number_text(gram.summary.cells, 2), duration_text(gram.summary.total_milliseconds));
}

void add_findings(const Health& health, std::vector<Message>& messages) {
  for (const Warning& warning : health.warnings) {
    messages.push_back(message_of(warning));
  }
  if (health.paths == 1) {
    messages.push_back({"note", QObject::tr("There is one path. Cut it into windows to make a set of it.")});
  } else if (health.warnings.empty()) {
    messages.push_back({"note", QObject::tr("No eigenvalue is below 0 by more than rounding.")});
  }
  if (health.examined < health.paths) {
    messages.push_back({"note", QObject::tr("These figures are of %1 evenly spaced paths. The whole matrix's "
                                            "smallest eigenvalue may be lower.")
                                    .arg(health.examined)});
  }
}

std::vector<Message> messages_of(const SetSolver& sets, const Collection& collection) {
  std::vector<Message> messages;
  for (const std::optional<Error>& failure : {sets.failure(), sets.health().failure()}) {
    if (failure) {
      messages.push_back(message_of(*failure));
    }
  }
  const GramPointer& gram = sets.gram();
  if (const std::optional<Clipping> clipping = gram ? gram->clipping : std::nullopt) {
    messages.push_back({"warning", as_sentence(describe(*clipping))});
  }
  if (gram && sets.health().value()) {
    for (const Warning& warning : gram->summary.warnings) {
      messages.push_back(message_of(warning));
    }
    if (method_of(gram->model.options).is_automatic() && !gram->clipping) {
      messages.push_back(
          {"note", QObject::tr("Every entry is checked, and within about %1 of its true value.")
                       .arg(number_text(gram->summary.error, 1))});
    }
    add_findings(*sets.health().value(), messages);
  }
  for (const QString& note : collection.notes) {
    messages.push_back({"note", note});
  }
  return messages;
}

class HealthPanel : public Panel {
 public:
  explicit HealthPanel(Workbench& bench)
      : Panel(QStringLiteral("health_panel"), tr("Health")),
        bench_(bench),
        work_(steady_label(QStringLiteral("gram_work"), TextStyle::kFaint)),
        spread_(steady_label(QStringLiteral("spread"), TextStyle::kFaint)),
        clips_(new QCheckBox(tr("Clip"))),
        messages_(new MessageList(QStringLiteral("set_messages"))) {
    work_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    work_->setIndent(8);
    add_control(work_, 1);
    clips_->setObjectName(QStringLiteral("clip"));
    clips_->setToolTip(tr("Replace the Gram matrix with the nearest positive semi-definite one"));
    add_control(clips_);
    auto* figures = new QHBoxLayout;
    smallest_ = add_headline(*figures, "smallest_eigenvalue", tr("Least eigenvalue"),
                             tr("Below 0 only through the solver's error"));
    largest_ = add_headline(*figures, "largest_eigenvalue", tr("Greatest"), tr("The greatest eigenvalue"));
    median_ = add_headline(*figures, "median_entry", tr("Median entry"), tr("Of those off the diagonal"));
    auto* column = new QVBoxLayout(new QWidget);
    column->setContentsMargins(12, 6, 12, 6);
    column->setSpacing(3);
    column->addLayout(figures);
    column->addWidget(spread_);
    column->addWidget(messages_, 1);
    add_below(column->parentWidget());

    connect(clips_, &QCheckBox::clicked, this, [&bench](bool clips) {
      edit_collection(bench, clips ? tr("Clip") : tr("Stop Clipping"),
                      [&](Collection& collection) { collection.clips = clips; });
    });
    connect(messages_, &MessageList::remedy_chosen, this,
            [&bench](const QString& description, const Remedy& remedy) {
              bench.document.begin_gesture(Gesture::kPreview);
              edit_settings(bench, Tab::kCollection, description,
                            [&](Options& options) { options.apply(remedy); });
              edit_collection(bench, description, [&](Collection& collection) { collection.clips = false; });
              bench.document.end_gesture();
            });
    connect(&bench.sets, &SetSolver::changed, this, &HealthPanel::refresh);
  }

 private:
  void refresh() {
    const SetSolver& sets = bench_.sets;
    const Collection& collection = bench_.document.state().collection;
    const Health* health = sets.health().value().get();
    const QString missing = sets.failure() || health != nullptr ? QStringLiteral("–") : QStringLiteral("…");
    const auto entry = [&](double share) { return number_text(health->quantile(share), 3); };
    const bool has_entries = health != nullptr && !health->entries.empty();
    smallest_->setText(health != nullptr ? number_text(health->smallest_eigenvalue, 2) : missing);
    largest_->setText(health != nullptr ? number_text(health->largest_eigenvalue, 3) : missing);
    median_->setText(has_entries ? entry(0.5) : missing);
    spread_->setText(has_entries ? tr("90% of entries in %1 to %2, all in %3 to %4")
                                       .arg(entry(0.05), entry(0.95), entry(0), entry(1))
                                 : QString());
    work_->setText(sets.gram() ? summary_of(*sets.gram()) : QString());
    work_->setToolTip(sets.gram() ? QString::fromStdString(sets.gram()->summary.device_name) : QString());
    clips_->setChecked(collection.clips);
    clips_->setEnabled(collection.clips || (sets.pool() && sets.pool()->size() <= kMostClippedPaths));
    messages_->show_messages(messages_of(sets, collection));
  }

  Workbench& bench_;
  QLabel* work_;
  QLabel* spread_;
  QLabel* smallest_ = nullptr;
  QLabel* largest_ = nullptr;
  QLabel* median_ = nullptr;
  QCheckBox* clips_;
  MessageList* messages_;
};

}  // namespace

Panel* make_health_panel(Workbench& bench) {
  return new HealthPanel(bench);
}

}  // namespace sigscope::ui
