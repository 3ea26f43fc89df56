#pragma once

#include <QMainWindow>
#include <vector>

class QSplitter;

namespace sigscope::ui {

class Panel;

/// Where a page's panels go until the user moves them.
struct Arrangement {
  std::vector<Panel*> centre;  ///< Side by side, and not in docks.
  std::vector<Panel*> left;    ///< Two, one above the other.
  std::vector<Panel*> right;   ///< The first takes the spare height.
  std::vector<Panel*> bottom;  ///< The first, and beside it the others behind tabs.
  int left_digits = 31;        ///< Room in the Points table for a row number, a date and a value.

  int first_left_percent = 28;  ///< Of the height.
  int first_centre_percent = 45;
  int bottom_lines = 14;
  int first_bottom_percent = 32;  ///< Of the width.
};

/// What one of the window's tabs shows: panels in docks, whose arrangement is kept between runs.
class Page : public QMainWindow {
  Q_OBJECT

 public:
  Page(const QString& name, Arrangement arrangement);

  /// A switch for each dock.
  [[nodiscard]] const QList<QAction*>& dock_actions() const { return dock_actions_; }
  void reset();
  void remember();

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void add_dock(Panel* panel);
  void place_docks();
  void size_docks();
  void show_floating_docks();

  Arrangement arrangement_;
  QSplitter* views_;
  QList<QAction*> dock_actions_;
  QList<QWidget*> hidden_with_page_;
  bool has_been_shown_ = false;
};

}  // namespace sigscope::ui
