#pragma once

#include <functional>
#include <vector>

#include "ui/model/workbench.hpp"
#include "ui/style/widgets.hpp"

class QCheckBox;
class QGridLayout;

namespace sigscope::ui {

/// The solver, the static kernel and the transforms. What is left to `auto` shows the value that was chosen.
class SettingsPanel : public Panel {
  Q_OBJECT

 public:
  /// Each tab has settings of its own. The controls of the collection and the scan have "set_" and "scan_"
  /// before their names.
  SettingsPanel(Workbench& bench, Tab tab);

 private:
  template <class Value>
  using Field = std::function<Value&(Options&)>;
  using Condition = std::function<bool(const Options&)>;

  void add_orders();
  void add_order(Role role);
  void add_solver();
  void add_tolerance();
  void add_static_kernel();
  void add_formula();
  void add_parameters();
  void add_transforms();
  void add_heading(const QString& title, QWidget* beside = nullptr);
  QCheckBox* make_switch(const char* name, const QString& text, const QString& help,
                         const Field<bool>& field);
  QWidget* make_number(const char* name, const QString& text, double minimum, const Field<double>& field,
                       const Field<bool>& automatic = {});
  void add_row(const QString& text, QWidget* control, QWidget* beside = nullptr,
               const Condition& applies = {});

  void change(const QString& description, const std::function<void(Options&)>& apply);
  void refresh();

  Workbench& bench_;
  Tab tab_;
  QGridLayout* grid_;
  QCheckBox* linked_ = nullptr;
  std::vector<std::function<void(Options&)>> refreshers_;
  bool is_refreshing_ = false;
};

}  // namespace sigscope::ui
