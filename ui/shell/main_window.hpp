#pragma once

#include <QMainWindow>

#include "ui/model/document.hpp"
#include "ui/model/live_solver.hpp"
#include "ui/shell/file_commands.hpp"

namespace sigscope::ui {

class Actions;
class CanvasPanel;

/// The first example, as the window shows it when it is given nothing else.
DocumentState opening_state();

/// Places the panels and connects them.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  explicit MainWindow(DocumentState initial = opening_state());
  ~MainWindow() override;

  [[nodiscard]] Document& document() { return document_; }
  [[nodiscard]] const LiveSolver& solver() const { return solver_; }
  [[nodiscard]] FileCommands& files() { return files_; }

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void place_panels(CanvasPanel* canvas);
  void fill_status_bar(const Actions& actions);

  Document document_;
  LiveSolver solver_;
  FileCommands files_;
};

}  // namespace sigscope::ui
