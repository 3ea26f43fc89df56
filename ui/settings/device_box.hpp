#pragma once

#include <QComboBox>

#include "ui/model/document.hpp"
#include "ui/model/task.hpp"

namespace sigscope::ui {

/// Chooses the device. It learns their names in the background, as starting CUDA takes a while.
class DeviceBox : public QComboBox {
  Q_OBJECT

 public:
  DeviceBox(Jobs& jobs, Document& document);

 private:
  Task search_;
};

}  // namespace sigscope::ui
