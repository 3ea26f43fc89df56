#pragma once

#include <QTableWidget>

#include "ui/model/pair/studies.hpp"

namespace sigscope::ui {

/// The same problem on each device and in each precision.
class DeviceTable : public QTableWidget {
  Q_OBJECT

 public:
  explicit DeviceTable(const Studies& studies);

 private:
  void refresh();
  void set_row(int row, const QStringList& texts);

  const Studies& studies_;
};

}  // namespace sigscope::ui
