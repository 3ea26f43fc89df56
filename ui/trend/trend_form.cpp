#include "ui/trend/trend_form.hpp"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

#include "ui/style/number_box.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

constexpr Eigen::Index kMostRegressors = 12;
constexpr double kHeadroom = 1.2;

enum Seasons { kByDates, kOwnPeriod, kNoSeasons };

QStringList names_of(const Path& series) {
  QStringList names;
  for (Eigen::Index channel = 0; channel < series.channels(); ++channel) {
    names.append(line_of(series.channel_name(channel)));
  }
  return names;
}

}  // namespace

TrendForm::TrendForm(const Path& series)
    : form_(new QFormLayout(this)),
      largest_(series.points.cwiseAbs().colwise().maxCoeff().cwiseMax(1e-100)),
      channel_(
          add_choice("trend_channel", tr("Value"), tr("The channel that is modelled"), names_of(series))),
      growth_(add_choice("trend_growth", tr("Trend"), tr("How the trend grows between its changepoints"),
                         {tr("Linear"), tr("Logistic"), tr("Flat")})),
      cap_(add_number("trend_cap", tr("Cap"), tr("What the logistic trend tends to"),
                      kHeadroom * largest_[0])),
      changepoints_(count_box("trend_changepoints", tr("How many times the rate may change"), 0, 1000)),
      tau_(add_number("trend_tau", tr("Flexibility τ"), tr("The scale of the changes of rate"),
                      TrendOptions().tau)),
      seasons_(add_choice("trend_seasons", tr("Seasons"),
                          tr("By the dates: a year, a week and a day, as far as they allow"),
                          {tr("By the dates"), tr("One period"), tr("None")})),
      period_(add_number("trend_period", series.times_are_dates ? tr("Period, days") : tr("Period"),
                         tr("In the unit of the times, or in points; it has three harmonics"), 7)),
      effect_(add_choice("trend_effect", tr("Seasons are"),
                         tr("Whether they swing with the level of the trend"),
                         {tr("Additive"), tr("Multiplicative")})),
      sigma_(add_number("trend_sigma", tr("Strength σ"),
                        tr("The prior deviation of the seasons' and regressors' coefficients"),
                        TrendOptions().sigmas.front())) {
  form_->setContentsMargins({});
  form_->setVerticalSpacing(4);
  changepoints_->setValue(TrendOptions().changepoints);
  changepoints_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  form_->insertRow(3, plain_label(tr("Changepoints")), changepoints_);
  connect(changepoints_, &QSpinBox::valueChanged, this, &TrendForm::refresh);
  seasons_->setCurrentIndex(series.times_are_dates ? kByDates : kNoSeasons);
  for (int channel = 0; channel < std::min(series.channels(), kMostRegressors) && series.channels() > 1;
       ++channel) {
    regressors_.push_back(add_choice(
        QStringLiteral("trend_regressor_%1").arg(channel),
        fontMetrics().elidedText(channel_->itemText(channel), Qt::ElideRight, 110),
        tr("This channel as a regressor"), {tr("Not a regressor"), tr("Additive"), tr("Multiplicative")}));
  }
  connect(channel_, &QComboBox::currentIndexChanged, this,
          [this](int channel) { cap_->setValue(kHeadroom * largest_[channel]); });
  refresh();
}

QComboBox* TrendForm::add_choice(const QString& name, const QString& title, const QString& help,
                                 const QStringList& choices) {
  QComboBox* box = choice_box(name, help, choices);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setMinimumContentsLength(13);
  form_->addRow(plain_label(title), box);
  connect(box, &QComboBox::activated, this, &TrendForm::refresh);
  return box;
}

NumberBox* TrendForm::add_number(const QString& name, const QString& title, const QString& help,
                                 double value) {
  auto* box = new NumberBox(1e-300);
  box->setObjectName(name);
  box->setAccessibleName(title);
  box->setToolTip(help);
  box->show_value(value);
  form_->addRow(plain_label(title), box);
  connect(box, &NumberBox::valueChanged, this, &TrendForm::refresh);
  return box;
}

TrendOptions TrendForm::options() const {
  TrendOptions options{channel_->currentIndex(), static_cast<Growth>(growth_->currentIndex()), cap_->value(),
                       changepoints_->value(), tau_->value()};
  if (seasons_->currentIndex() != kByDates) {
    options.seasons = std::vector<Season>(seasons_->currentIndex() == kOwnPeriod ? 1 : 0, {period_->value()});
  }
  options.seasonal_effect = static_cast<Effect>(effect_->currentIndex());
  options.sigmas = {sigma_->value()};
  for (Eigen::Index channel = 0; const QComboBox* box : regressors_) {
    if (box->currentIndex() > 0 && channel != options.channel) {
      options.regressors.push_back({channel, static_cast<Effect>(box->currentIndex() - 1)});
    }
    ++channel;
  }
  return options;
}

void TrendForm::refresh() {
  const auto growth = static_cast<Growth>(growth_->currentIndex());
  cap_->setEnabled(growth == Growth::kLogistic);
  changepoints_->setEnabled(growth != Growth::kFlat);
  tau_->setEnabled(growth != Growth::kFlat);
  period_->setEnabled(seasons_->currentIndex() == kOwnPeriod);
  effect_->setEnabled(seasons_->currentIndex() != kNoSeasons);
  for (int channel = 0; QComboBox * box : regressors_) {
    box->setEnabled(channel++ != channel_->currentIndex());
  }
  emit changed();
}

}  // namespace sigscope::ui
