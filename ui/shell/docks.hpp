#pragma once

#include <QByteArray>
#include <QObject>

class QDockWidget;
class QMainWindow;
class QMenu;
class QSplitter;

namespace sigscope::ui {

class Panel;

struct Panels {
  Panel* canvas;
  Panel* heatmap;
  Panel* paths;
  Panel* points;
  Panel* settings;
  Panel* display;
  Panel* result;
  Panel* convergence;
  Panel* timing;
  Panel* profiles;
  Panel* channels;
};

/// Puts the canvas and the heatmap side by side, and the other panels in docks around them. The arrangement
/// is kept between runs.
class Docks : public QObject {
  Q_OBJECT

 public:
  /// `menu` gets a switch for each dock, and a reset.
  Docks(QMainWindow& window, const Panels& panels, QMenu& menu);

  void remember() const;
  /// Brings a panel out from wherever it is hidden.
  static void reveal(QWidget& panel);

 private:
  void add_dock(Panel* panel, QMenu& menu);
  void reset();

  QMainWindow& window_;
  Panels panels_;
  QSplitter* views_;
};

}  // namespace sigscope::ui
