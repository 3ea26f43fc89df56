#include "ui/settings/device_box.hpp"

#include <QStandardItemModel>

#include "sigscope/devices.hpp"

namespace sigscope::ui {

DeviceBox::DeviceBox(Jobs& jobs, Document& document) : search_(jobs) {
  setObjectName(QStringLiteral("device"));
  setAccessibleName(tr("Device"));
  setSizeAdjustPolicy(AdjustToContents);
  addItems({tr("Automatic"), tr("CPU"), tr("GPU")});
  setItemData(0, tr("The GPU if there is one, unless the CPU would be done first"), Qt::ToolTipRole);

  const auto follow = [this, &document] {
    setCurrentIndex(static_cast<int>(document.state().options.device));
  };
  follow();
  connect(&document, &Document::changed, this, follow);
  connect(this, &QComboBox::activated, this, [&document](int index) {
    Options options = document.state().options;
    options.device = kDevices.at(index);
    document.edit_options(tr("Change Device"), options);
  });

  search_.submit([](const Progress&) { return list_devices(); },
                 [this](const Outcome<std::vector<DeviceInfo>>& devices) {
                   for (const DeviceInfo& info : devices.value) {
                     QStandardItem* item =
                         qobject_cast<QStandardItemModel*>(model())->item(static_cast<int>(info.device));
                     item->setText(info.available ? QString::fromStdString(info.name) : tr("No GPU"));
                     item->setToolTip(QString::fromStdString(info.detail));
                     item->setEnabled(info.available);
                     setToolTip(item->toolTip());
                   }
                 });
}

}  // namespace sigscope::ui
