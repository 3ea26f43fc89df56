#include "sigscope/classify.hpp"
#include "ui/collection/common.hpp"
#include "ui/collection/confusion_plot.hpp"
#include "ui/collection/panels.hpp"
#include "ui/style/message_list.hpp"

namespace sigscope::ui {
namespace {

QString percentage(double share) {
  return QString::number(100 * share, 'f', 1) + '%';
}

QString settings_text(const Classification& result) {
  const Options& options = result.model.options;
  const Transforms& transforms = options.transforms;
  const QStringList parts{
      options.static_kernel.has_width() ? QObject::tr("σ %1").arg(number_text(options.static_kernel.sigma, 3))
                                        : QObject::tr("scale %1").arg(number_text(transforms.scale, 3)),
      transforms.time ? QObject::tr("time weight %1").arg(number_text(transforms.time_weight, 3))
                      : QObject::tr("no time"),
      transforms.basepoint ? QObject::tr("basepoint") : QObject::tr("no basepoint"),
      QObject::tr("C %1").arg(result.cost)};
  return QObject::tr("Chosen on X: %1. The matrix is of %2. Click a cell, and then a path in the gallery.")
      .arg(parts.join(", "), result.accuracy ? QObject::tr("Y") : QObject::tr("held-out paths of X"));
}

/// A path's label and prediction, and the labels of the training paths that are most like it.
QString account_of(int path, const Classification& result, const SetGram& gram) {
  constexpr std::size_t kCounted = 5;
  const Pool& pool = *gram.pool;
  QStringList counts;
  for (const auto& [label, count] : labels_near(gram, path, kCounted)) {
    counts.append(QStringLiteral("%1 × %2").arg(count).arg(line_of(label)));
  }
  const QString label = pool[path].label.empty() ? QObject::tr("has no label")
                                                 : QObject::tr("is %1").arg(line_of(pool[path].label));
  QString predicted = line_of(result.predictions[static_cast<std::size_t>(path)]);
  if (pool.role_of(path) == Role::kX && !pool[path].label.empty()) {
    predicted = QObject::tr("%1 when held out of the training").arg(predicted);
  }
  return QObject::tr("Path “%1” %2, and is taken for %3. Its nearest in X, by the settings on show: %4.")
      .arg(line_of(pool.name_of(path)), label, predicted, counts.join(", "));
}

std::vector<Message> messages_about(const Classification& result, const Pool& pool, const Options& options) {
  std::vector<Message> messages;
  if (fixed_for_classifier(options) != fixed_for_classifier(result.model.options)) {
    messages.push_back(
        {"warning",
         QObject::tr("This was made with other settings. Classify again to use the present ones.")});
  }
  for (const Warning& warning : result.summary.warnings) {
    messages.push_back({"warning", as_sentence(warning.message)});
  }
  for (const std::string& note : notes_on(pool.set(Role::kX), pool.set(Role::kY))) {
    messages.push_back({"note", as_sentence(note)});
  }
  messages.push_back({"note", settings_text(result)});
  return messages;
}

class ClassifyPanel : public Panel {
 public:
  explicit ClassifyPanel(Workbench& bench)
      : Panel(QStringLiteral("classify_panel"), tr("Classification")),
        bench_(bench),
        start_(new QPushButton(tr("Classify"))),
        adopt_(new QPushButton(tr("Use Its Settings"))),
        messages_(new MessageList(QStringLiteral("classifier_messages"))) {
    start_->setToolTip(
        tr("Searches sigma, the time channel, the basepoint and C by cross-validation on X.\n"
           "The static kernel and the other transforms are those under Settings."));
    adopt_->setToolTip(tr("Show the Gram matrix that the classifier learnt from"));
    auto* figures = new QHBoxLayout;
    accuracy_ = add_headline(*figures, "accuracy", tr("Right in Y"),
                             tr("The share of Y's labels that were predicted"));
    validation_ =
        add_headline(*figures, "validation_accuracy", tr("Held out in X"),
                     tr("In cross-validation. It flatters, as the settings were chosen to raise it."));
    messages_->setMinimumWidth(30 * fontMetrics().horizontalAdvance('0'));
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(start_);
    buttons->addWidget(adopt_);
    auto* column = new QVBoxLayout;
    column->setContentsMargins(12, 6, 8, 6);
    column->setSpacing(3);
    column->addLayout(figures);
    column->addWidget(messages_, 1);
    column->addLayout(buttons);
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addLayout(column);
    row->addWidget(new ConfusionPlot(bench), 1);
    add_below(row->parentWidget());

    connect(start_, &QPushButton::clicked, &bench.sets, &SetSolver::classify);
    connect(adopt_, &QPushButton::clicked, this, [&bench] {
      edit_collection(bench, tr("Use the Classifier's Settings"), [](Collection& collection) {
        collection.options =
            collection.classification ? collection.classification->model.options : collection.options;
      });
    });
    connect(&bench.sets, &SetSolver::changed, this, &ClassifyPanel::refresh);
  }

  [[nodiscard]] bool is_behind() const override { return bench_.sets.classification() == nullptr; }
  [[nodiscard]] bool is_unused() const override { return is_behind() && !bench_.sets.is_classifying(); }

 protected:
  void on_show_changed() override { refresh(); }

 private:
  void refresh() {
    if (!is_on_show()) {
      return;
    }
    const SetSolver& sets = bench_.sets;
    const Classification* result = sets.classification();
    const QString missing = sets.is_classifying() ? QStringLiteral("…") : QStringLiteral("–");
    start_->setEnabled(sets.pool() && !sets.is_classifying());
    adopt_->setEnabled(result != nullptr &&
                       result->model.options != bench_.document.state().collection.options);
    accuracy_->setText(result != nullptr && result->accuracy ? percentage(*result->accuracy) : missing);
    validation_->setText(result != nullptr ? percentage(result->validation_accuracy) : missing);
    const std::optional<Error>& failure = sets.classification_failure();
    std::vector<Message> messages;
    if (result != nullptr) {
      messages = failure ? std::vector{message_of(*failure)}
                         : messages_about(*result, *sets.pool(), bench_.document.state().collection.options);
    }
    if (result != nullptr && sets.gram() && sets.selection().size() == 1) {
      messages.insert(messages.begin(),
                      {"note", account_of(sets.selection().front(), *result, *sets.gram())});
    }
    messages_->show_messages(messages);
  }

  Workbench& bench_;
  QPushButton* start_;
  QPushButton* adopt_;
  MessageList* messages_;
  QLabel* accuracy_ = nullptr;
  QLabel* validation_ = nullptr;
};

}  // namespace

Panel* make_classify_panel(Workbench& bench) {
  return new ClassifyPanel(bench);
}

}  // namespace sigscope::ui
