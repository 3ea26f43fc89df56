// Small parts that the panels share.
#pragma once

#include <QKeySequence>
#include <QString>
#include <QWidget>
#include <string>

class QAction;
class QComboBox;
class QHBoxLayout;
class QLabel;
class QSpinBox;
class QToolButton;

namespace sigscope::ui {

/// A panel with a title bar, which a dock takes over if the panel goes into one.
class Panel : public QWidget {
 public:
  Panel(const QString& name, const QString& title);

  [[nodiscard]] QWidget* title_bar() const { return title_bar_; }

  /// At the right of the title bar. With `stretch`, it takes the spare room.
  void add_control(QWidget* control, int stretch = 0);
  /// Brings it out from wherever its dock is hidden.
  void reveal();
  /// A panel behind another's tab is not, though Qt takes it to be visible.
  void set_on_show(bool on_show);
  /// Whether what it shows is still being worked out, beyond the frame.
  [[nodiscard]] virtual bool is_behind() const { return false; }
  /// Whether it has nothing to show, and no work under way.
  [[nodiscard]] virtual bool is_unused() const { return false; }

 protected:
  [[nodiscard]] bool is_on_show() const { return is_on_show_; }
  virtual void on_show_changed() {}
  void add_below(QWidget* part, int stretch = 1);

 private:
  QWidget* title_bar_;
  bool is_on_show_ = false;
};

enum class TextStyle { kPlain, kFaint, kHeading, kFigure };

/// A label that never takes its text for markup, as it may come from a user's file.
QLabel* plain_label(const QString& text = {}, TextStyle style = TextStyle::kPlain);
/// One that takes the room it is given whatever its text, so that a new text moves nothing else.
QLabel* steady_label(const QString& name, TextStyle style = TextStyle::kPlain);

/// What to lay out in place of a label that changes with every frame. A label in a layout has the whole
/// window laid out again for each new text.
QWidget* held_still(QLabel* label);

/// Adds a large number under a title and over any `footnote`, and returns the number's label.
QLabel* add_headline(QHBoxLayout& row, const QString& name, const QString& title, const QString& help,
                     QLabel* footnote = nullptr);

/// A row that starts with a title.
QHBoxLayout* heading_row(const QString& title);

/// A button that is just an icon, with the same name.
QToolButton* icon_button(const QString& name, const QString& description);
QToolButton* icon_button(QAction* action);

/// Its tool tip adds `help` and the shortcut to its text.
QAction* make_action(QObject* owner, const QString& name, const QString& text,
                     const QKeySequence& shortcut = {}, const QString& icon = {}, const QString& help = {});

QComboBox* choice_box(const QString& name, const QString& description, const QStringList& choices);

QSpinBox* count_box(const QString& name, const QString& description, int least, int most);
/// Sends no signal, and leaves alone what is being typed if the value is the same.
void show_count(QSpinBox& box, int value);

/// A user's text on one line.
QString line_of(const std::string& text);

/// In at most `digits` significant digits.
QString number_text(double value, int digits = 6);
/// In as few digits as read back exactly.
QString exact_text(double value);
QString duration_text(double milliseconds);

/// The engine's messages are phrases, to follow "error:".
QString as_sentence(const std::string& phrase);
QString capitalised(const QString& words);

}  // namespace sigscope::ui
