#pragma once

#include <QList>
#include <QPointF>
#include <QStringList>
#include <stdexcept>

#include "support/fixtures.hpp"
#include "ui/shell/main_window.hpp"

namespace sigscope::test {

using ui::Role;

/// The real main window, on the current row's back end, worked through mouse and key events. Each method
/// returns when the window shows the outcome.
class WindowDriver {
 public:
  explicit WindowDriver(ui::DocumentState initial = ui::opening_state());

  [[nodiscard]] ui::MainWindow& window() { return window_; }
  [[nodiscard]] const ui::DocumentState& state() { return window_.document().state(); }
  [[nodiscard]] const Path& path(Role role) { return state().path(role); }
  [[nodiscard]] const ui::Frame& frame() const { return *window_.solver().frame(); }
  [[nodiscard]] int undo_steps() { return window_.document().history().index(); }
  /// The document solved afresh, without the window.
  [[nodiscard]] PairResult expected();
  [[nodiscard]] Model model();

  template <class Widget = QWidget>
  [[nodiscard]] Widget* find(const QString& name = {}) const {
    auto* found = window_.findChild<Widget*>(name);
    if (found == nullptr) {
      throw std::runtime_error("the window has no " + name.toStdString());
    }
    return found;
  }
  [[nodiscard]] QString text_of(const QString& label) const;
  [[nodiscard]] QString messages() const;

  void settle();
  void press_key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
  void click(QWidget* widget);
  /// Clicks an action's button on the tool bar, or else its entry in its menu.
  void choose(const QString& action);
  void type_into(const QString& widget, const QString& text);
  /// Types into the open file dialog, and accepts it.
  void answer_dialog(const QString& file);
  void export_to(const QString& what, const QString& file);
  void drop(const QStringList& files);
  /// Closes the open message box, and returns its text.
  QString dismiss_message();

  /// Places are in the named plot's own coordinates.
  void click_at(const QString& plot, const QPointF& place, Qt::MouseButton button = Qt::LeftButton);
  void double_click_at(const QString& plot, const QPointF& place);
  void drag(const QString& plot, const QList<QPointF>& places);
  void hover(const QString& plot, const QPointF& place);
  void scroll(const QString& plot, const QPointF& place, int notches);
  [[nodiscard]] QColor colour_at(const QString& plot, const QPointF& place);
  [[nodiscard]] std::optional<ui::ByRole<double>> canvas_marks() const;

  /// Saves a picture in $SIGSCOPE_SCREENSHOTS, if that is set.
  void screenshot(const QString& name);

 private:
  [[nodiscard]] QPoint pixel_of(const QString& plot, const QPointF& place) const;

  ui::MainWindow window_;
};

}  // namespace sigscope::test
