#include "ui/settings/settings_form.hpp"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QScopedValueRollback>

#include "ui/model/settings.hpp"
#include "ui/style/number_box.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

SettingsForm::SettingsForm(Workbench& bench, Tab tab)
    : bench_(bench), tab_(tab), grid_(new QGridLayout(this)) {
  grid_->setContentsMargins(12, 2, 12, 6);
  grid_->setVerticalSpacing(3);
  grid_->setColumnStretch(1, 1);
}

QCheckBox* SettingsForm::make_switch(const char* name, const QString& text, const QString& help,
                                     const Field<bool>& field) {
  auto* box = new QCheckBox(text);
  box->setObjectName(name);
  box->setToolTip(help);
  connect(box, &QCheckBox::clicked, this, [=, this](bool checked) {
    change((checked ? tr("Turn On %1") : tr("Turn Off %1")).arg(text),
           [&](Options& options) { field(options) = checked; });
  });
  refreshers_.emplace_back([=](Options& options) { box->setChecked(field(options)); });
  return box;
}

QWidget* SettingsForm::make_number(const char* name, const QString& text, double minimum,
                                   const Field<double>& field, const Field<bool>& automatic) {
  auto* box = new NumberBox(minimum);
  box->setObjectName(name);
  connect(box, &NumberBox::valueChanged, this, [=, this](double value) {
    change(tr("Change %1").arg(text), [&](Options& options) {
      if (std::exchange(field(options), value) != value && automatic) {
        automatic(options) = false;
      }
    });
  });
  refreshers_.emplace_back([=](Options& options) { box->show_value(field(options)); });
  return box;
}

void SettingsForm::add_heading(const QString& title, QWidget* beside) {
  QHBoxLayout* row = heading_row(title);
  row->setContentsMargins(0, grid_->count() > 0 ? 2 : 0, 0, 0);
  if (beside != nullptr) {
    row->addWidget(beside);
  }
  grid_->addLayout(row, grid_->rowCount(), 0, 1, 3);
}

void SettingsForm::add_row(const QString& text, QWidget* control, QWidget* beside, const Condition& applies) {
  const int row = grid_->rowCount();
  control->setAccessibleName(text);
  int column = 0;
  for (QWidget* part : std::initializer_list<QWidget*>{plain_label(text), control, beside}) {
    if (part != nullptr) {
      grid_->addWidget(part, row, column, 1, part == control && beside == nullptr ? 2 : 1);
      ++column;
    }
    if (part != nullptr && applies) {
      refreshers_.emplace_back([=](Options& options) { part->setVisible(applies(options)); });
    }
  }
}

void SettingsForm::add_line(QWidget* widget) {
  grid_->addWidget(widget, grid_->rowCount(), 0, 1, 3);
}

void SettingsForm::add_stretch() {
  grid_->setRowStretch(grid_->rowCount(), 1);
}

void SettingsForm::change(const QString& description, const std::function<void(Options&)>& apply) {
  if (!is_refreshing_) {
    edit_settings(bench_, tab_, description, apply);
  }
}

void SettingsForm::refresh() {
  const QScopedValueRollback guard(is_refreshing_, true);
  Options options = shown_settings(bench_, tab_);
  for (const auto& refresher : refreshers_) {
    refresher(options);
  }
}

}  // namespace sigscope::ui
