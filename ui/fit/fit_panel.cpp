#include "ui/fit/fit_panel.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpressionValidator>
#include <QToolButton>
#include <numeric>

#include "ui/model/settings.hpp"
#include "ui/plot/chart.hpp"
#include "ui/style/dialogs.hpp"

namespace sigscope::ui {
namespace {

using State = Fitter::State;

QString pinned_text(const std::vector<Eigen::Index>& pinned) {
  QStringList words;
  for (const Eigen::Index point : pinned) {
    words.append(point == -1 ? QStringLiteral("last") : QString::number(point));
  }
  return words.join(", ");
}

/// The start of "last" stands for all of it.
std::vector<Eigen::Index> points_in(const QString& text) {
  std::vector<Eigen::Index> points;
  for (const QRegularExpressionMatch& word : QRegularExpression(R"(\d+|l)").globalMatch(text)) {
    points.push_back(word.captured() == "l" ? -1 : word.captured().toLong());
  }
  return points;
}

QString status_of(const Fitter& fitter) {
  if (const std::optional<Outcome<FitResult>>& outcome = fitter.outcome()) {
    if (outcome->failure) {
      return as_sentence(outcome->failure->what());
    }
    QString text = as_sentence(outcome_of(outcome->value));
    for (const std::string& note : notes_beyond_settings(outcome->value.model)) {
      text += ' ' + as_sentence(note);
    }
    for (const Warning& warning : outcome->value.summary.warnings) {
      text += ' ' + as_sentence(warning.message);
    }
    return text;
  }
  return fitter.losses().empty() ? QString()
                                 : QObject::tr("Step %1: the squared distance is %2.")
                                       .arg(fitter.losses().size() - 1)
                                       .arg(number_text(fitter.losses().back(), 3));
}

class FitPanel : public Panel {
 public:
  FitPanel(Workbench& bench, QMenu& menu)
      : Panel(QStringLiteral("fit_panel"), tr("Fit")),
        bench_(bench),
        target_(choice_box(
            QStringLiteral("fit_target"),
            tr("What X moves towards. Of the collection, it is the mean of the selection, or else of set X."),
            {tr("Y"), tr("The collection's mean")})),
        pins_(new QLineEdit),
        is_safe_(new QCheckBox(tr("Safe settings"))),
        status_(plain_label({}, TextStyle::kFaint)),
        chart_(new Chart(QStringLiteral("fit_losses"), tr("The loss at each step"))) {
    add_commands(menu);
    add_form();
    connect(pins_, &QLineEdit::editingFinished, this,
            [this] { bench_.view.set(&ViewState::pinned_points, points_in(pins_->text())); });
    connect(&bench.view, &View::changed, this, &FitPanel::show_pins);
    connect(&bench.fitter, &Fitter::changed, this, &FitPanel::refresh);
    show_pins();
    refresh();
  }

  [[nodiscard]] bool is_unused() const override { return bench_.fitter.losses().empty(); }

 protected:
  void on_show_changed() override { bench_.fitter.show_pins(is_on_show()); }

 private:
  [[nodiscard]] Fitter::Wish wish() const { return {target_->currentIndex() == 1, is_safe_->isChecked()}; }

  QAction* add_command(QAction* action, const std::function<void(Fitter&)>& command) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName() + "_button");
    add_control(button);
    connect(action, &QAction::triggered, this, [this, command] {
      commit_typing();
      reveal();
      command(bench_.fitter);
    });
    return action;
  }

  void add_commands(QMenu& menu) {
    play_ = add_command(
        make_action(this, "fit", tr("&Fit X"), Qt::CTRL | Qt::Key_F, {},
                    tr("Moves X's points until its signature is the target's")),
        [this](Fitter& fitter) { fitter.state() == State::kPlaying ? fitter.pause() : fitter.play(wish()); });
    add_command(make_action(this, "fit_step", tr("Step"), {}, {}, tr("Takes one step, and pauses")),
                [this](Fitter& fitter) { fitter.step(wish()); });
    stop_ = add_command(make_action(this, "fit_stop", tr("Stop"), {}, {}, tr("Keeps X as it is now")),
                        &Fitter::stop);
    cancel_ =
        add_command(make_action(this, "fit_cancel", tr("Cancel"), {}, {}, tr("Puts X and the settings back")),
                    &Fitter::cancel);
    menu.addAction(play_);
  }

  void add_form() {
    pins_->setObjectName(QStringLiteral("fit_pins"));
    pins_->setPlaceholderText(tr("none"));
    pins_->setToolTip(
        tr("The points of X that stay, such as 0, 12, last. The canvas shows them as squares."));
    pins_->setValidator(new QRegularExpressionValidator(
        QRegularExpression(R"([, ]*((\d{1,9}|l|la|las|last)([, ]+|$))*)"), pins_));
    is_safe_->setObjectName(QStringLiteral("fit_safe"));
    is_safe_->setChecked(true);
    is_safe_->setToolTip(
        tr("Change to the RBF kernel with a time channel and the series solver. With others a fit may use "
           "the solver's error, or leave the points undetermined."));
    status_->setObjectName(QStringLiteral("fit_status"));
    status_->setWordWrap(true);
    status_->setAlignment(Qt::AlignTop);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* pinning = new QHBoxLayout;
    pinning->setSpacing(8);
    pinning->addWidget(pins_, 1);
    pinning->addWidget(is_safe_);
    auto* form = new QFormLayout;
    form->setVerticalSpacing(3);
    form->addRow(plain_label(tr("Towards")), target_);
    form->addRow(plain_label(tr("Pinned")), pinning);
    auto* column = new QVBoxLayout;
    column->setContentsMargins(12, 6, 0, 0);
    column->addLayout(form);
    column->addWidget(status_, 1);
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins({});
    row->addLayout(column, 1);
    row->addWidget(chart_, 1);
    add_below(row->parentWidget());
  }

  void show_pins() {
    const std::vector<Eigen::Index>& pinned = bench_.view.state().pinned_points;
    if (std::exchange(shown_pins_, pinned) != pinned) {
      pins_->setText(pinned_text(pinned));
    }
  }

  void refresh() {
    const Fitter& fitter = bench_.fitter;
    const bool is_idle = fitter.state() == State::kIdle;
    play_->setText(std::array{tr("&Fit X"), tr("Pause &Fit"), tr("Resume &Fit")}.at(
        static_cast<std::size_t>(fitter.state())));
    for (QWidget* control : std::initializer_list<QWidget*>{target_, pins_, is_safe_}) {
      control->setEnabled(is_idle);
    }
    stop_->setEnabled(!is_idle);
    cancel_->setEnabled(!is_idle);
    status_->setText(status_of(fitter));
    status_->setToolTip(status_->text().toHtmlEscaped());
    Series line{&Theme::x, std::vector<double>(fitter.losses().size()), fitter.losses()};
    std::iota(line.x.begin(), line.x.end(), 0);
    chart_->show_data(
        {.series = {line},
         .notice = line.x.empty()
                       ? tr("Fit X moves its points, by L-BFGS, until its signature is the target's.")
                       : QString(),
         .x_label = tr("step"),
         .y_label = tr("distance²"),
         .y_is_log = true});
  }

  Workbench& bench_;
  QComboBox* target_;
  QLineEdit* pins_;
  std::vector<Eigen::Index> shown_pins_;
  QCheckBox* is_safe_;
  QLabel* status_;
  Chart* chart_;
  QAction* play_ = nullptr;
  QAction* stop_ = nullptr;
  QAction* cancel_ = nullptr;
};

}  // namespace

Panel* make_fit_panel(Workbench& bench, QMenu& menu) {
  return new FitPanel(bench, menu);
}

}  // namespace sigscope::ui
