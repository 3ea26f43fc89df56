#include <QComboBox>
#include <QStandardItemModel>

#include "ui/model/columns.hpp"
#include "ui/model/presets.hpp"
#include "ui/settings/sections.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

struct PresetText {
  QString title;
  QString help;
};

PresetText text_of_preset(Preset preset) {
  const std::array texts{
      PresetText{QObject::tr("Plain"), QObject::tr("The linear kernel on the points as they are")},
      PresetText{
          QObject::tr("Standardised"),
          QObject::tr("For measurements in any unit: the channels count alike, at a size that suits the "
                      "kernel")},
      PresetText{QObject::tr("Shapes"), QObject::tr("For drawings of any size, place and speed: a weighted "
                                                    "mean of the similarities of levels 3 to 5")},
      PresetText{
          QObject::tr("Prices"),
          QObject::tr("Returns, whatever the price: the logarithm of the close, rebased, against time")}};
  return texts.at(static_cast<std::size_t>(preset));
}

/// The names of a table's columns, if it is one that a column would be taken of.
QStringList columns_to_offer(const DocumentState& state, Tab tab) {
  const Path* table = table_in(state, tab);
  QStringList names;
  if (table != nullptr && table->channels() > 1 &&
      (table->times_are_dates || !column_in(state, tab).empty())) {
    for (const std::string& name : table->channel_names) {
      names.append(QString::fromStdString(name));
    }
  }
  return names;
}

}  // namespace

QComboBox* make_preset_box(SettingsForm& form) {
  QComboBox* box = choice_box(QStringLiteral("preset"), QObject::tr("Preset"), {});
  box->setToolTip(QObject::tr("A preset sets the static kernel, the transforms and the levels below"));
  for (const Preset preset : kPresets) {
    box->addItem(text_of_preset(preset).title);
    box->setItemData(box->count() - 1, text_of_preset(preset).help, Qt::ToolTipRole);
  }
  box->addItem(QObject::tr("Custom"));
  qobject_cast<QStandardItemModel*>(box->model())->item(box->count() - 1)->setEnabled(false);
  QObject::connect(box, &QComboBox::activated, &form, [&form](int index) {
    const Preset preset = kPresets.at(static_cast<std::size_t>(index));
    form.document().edit(QObject::tr("Use %1 Preset").arg(text_of_preset(preset).title),
                         with_preset(form.document().state(), form.tab(), preset));
    form.refresh();  // The data may rule it out, and then nothing changes.
  });
  form.on_refresh([box, &form](Options&) {
    const std::optional<Preset> preset = matching_preset(form.document().state(), form.tab());
    box->setCurrentIndex(preset ? static_cast<int>(*preset) : box->count() - 1);
  });
  return box;
}

void add_column_row(SettingsForm& form) {
  QComboBox* box = choice_box(QStringLiteral("column"), QObject::tr("The column of the table to use"), {});
  box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  QObject::connect(box, &QComboBox::activated, &form, [box, &form] {
    form.document().edit(
        QObject::tr("Change Column"),
        with_column(form.document().state(), form.tab(), box->currentData().toString().toStdString()));
  });
  form.on_refresh([box, &form, listed = QStringList()](Options&) mutable {
    const DocumentState& state = form.document().state();
    if (form.document().in_gesture()) {
      return;
    }
    if (const QStringList names = columns_to_offer(state, form.tab());
        std::exchange(listed, names) != names) {
      box->clear();
      for (const QString& name : names) {
        box->addItem(name.simplified(), name);
      }
      box->insertItem(0, QObject::tr("All %1").arg(names.size()), QString());
    }
    box->setCurrentIndex(std::max(box->findData(QString::fromStdString(column_in(state, form.tab()))), 0));
  });
  form.add_row(QObject::tr("Column"), box, nullptr, [box](const Options&) { return box->count() > 1; });
}

}  // namespace sigscope::ui
