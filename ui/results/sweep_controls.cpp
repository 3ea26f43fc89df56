#include "ui/results/sweep_controls.hpp"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <utility>

#include "ui/model/pair/swept_setting.hpp"
#include "ui/model/settings.hpp"
#include "ui/results/estimate_text.hpp"
#include "ui/style/number_box.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

SweepControls::SweepControls(Workbench& bench)
    : bench_(bench),
      choices_(choice_box(QStringLiteral("swept"), tr("The setting to sweep"), {})),
      from_(make_end(QStringLiteral("sweep_from"), tr("Where the sweep starts"), &Span::from)),
      to_(make_end(QStringLiteral("sweep_to"), tr("Where the sweep ends"), &Span::to)) {
  choices_->setMinimumContentsLength(9);
  choices_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  QToolButton* centre = icon_button(QStringLiteral("fit"), tr("Sweep about the value in use"));
  centre->setObjectName(QStringLiteral("centre_sweep"));
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->setSpacing(4);
  for (QWidget* part :
       std::initializer_list<QWidget*>{choices_, plain_label(tr("from"), TextStyle::kFaint), from_,
                                       plain_label(tr("to"), TextStyle::kFaint), to_, centre}) {
    row->addWidget(part);
  }
  connect(choices_, &QComboBox::activated, this, [this](int index) {
    bench_.view.set(&ViewState::swept, listed_.at(static_cast<std::size_t>(index)));
  });
  connect(&bench.view, &View::changed, this, [this, swept = bench.view.state().swept]() mutable {
    if (std::exchange(swept, bench_.view.state().swept) != bench_.view.state().swept) {
      emit changed();
    }
  });
  connect(centre, &QToolButton::clicked, this, [this] {
    choose_range();
    emit changed();
  });
}

NumberBox* SweepControls::make_end(const QString& name, const QString& description, double Span::* end) {
  auto* box = new NumberBox(0);
  box->setObjectName(name);
  box->setAccessibleName(description);
  box->setToolTip(description);
  box->setButtonSymbols(QAbstractSpinBox::NoButtons);
  box->setFixedWidth(9 * fontMetrics().horizontalAdvance('0'));
  connect(box, &NumberBox::valueChanged, this, [this, box, end](double value) {
    // Away from the last, or an arrow key's small step would be rounded back.
    const double whole = value > range_.*end ? std::ceil(value) : std::floor(value);
    range_.*end = is_whole_setting(setting_) ? whole : value;
    box->show_value(range_.*end);
    is_range_typed_ = true;
    emit changed();
  });
  return box;
}

void SweepControls::follow_document() {
  const Options options = shown_settings(bench_, Tab::kPair);
  list_settings(options);
  const std::array<std::string, 3> wanted{bench_.view.state().swept, "scale", "levels"};
  const std::string setting = *std::ranges::find_first_of(wanted, listed_);
  choices_->setCurrentIndex(static_cast<int>(std::ranges::find(listed_, setting) - listed_.begin()));
  const int subject = bench_.document.state().subject;
  const std::optional<double> in_use = value_of_setting(setting, options);
  if (setting != setting_ || subject != subject_ ||
      (!is_range_typed_ && in_use && !range_.contains(*in_use))) {
    setting_ = setting;
    subject_ = subject;
    choose_range();
  }
}

void SweepControls::list_settings(const Options& options) {
  if (std::vector<std::string> settings = sweepable_settings(options); settings != listed_) {
    listed_ = std::move(settings);
    choices_->clear();
    for (const std::string& setting : listed_) {
      choices_->addItem(capitalised(words_for_setting(setting)));
    }
  }
}

void SweepControls::choose_range() {
  const Span limits = limits_of_setting(setting_);
  range_ = usual_sweep_range(setting_, shown_settings(bench_, Tab::kPair));
  is_range_typed_ = false;
  for (const auto& [box, value] : {std::pair{from_, range_.from}, {to_, range_.to}}) {
    const QSignalBlocker blocker(box);
    box->setRange(limits.from, limits.to);
    box->show_value(value);
  }
}

}  // namespace sigscope::ui
