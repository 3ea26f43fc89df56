#pragma once

#include <QColor>
#include <QIcon>
#include <QString>

class QHBoxLayout;
class QLabel;
class QToolButton;
class QWidget;

namespace sigscope::ui {

/// Blue and orange stay apart under every common kind of colour blindness.
inline constexpr QColor kXColour(0x1f, 0x63, 0xd6);
inline constexpr QColor kYColour(0xd9, 0x62, 0x00);
inline constexpr QColor kInk(0x1d, 0x24, 0x33);
inline constexpr QColor kFaintInk(0x5f, 0x69, 0x7a);
inline constexpr QColor kRule(0xd5, 0xda, 0xe2);

/// Styles the whole application.
void apply_theme();

/// One of resources/icons, sharp at any scale.
QIcon icon_named(const QString& name, const QColor& colour = kInk);

/// A label that never takes its text for markup, as it may come from a user's file. `style` names a rule of
/// the theme: "faint", "heading" or "figure".
QLabel* plain_label(const QString& text = {}, const char* style = nullptr);

/// A row that starts with a title, to head a panel.
QHBoxLayout* heading_row(const QString& title);

/// A button that is just an icon, with the same name.
QToolButton* icon_button(const QString& name, const QString& description);

/// Lays out a white panel: a heading above a view that reaches its edges.
void lay_out_view(QWidget& panel, QHBoxLayout* heading, QWidget* view);

/// In at most `digits` significant digits.
QString number_text(double value, int digits = 6);

}  // namespace sigscope::ui
