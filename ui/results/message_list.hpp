#pragma once

#include <QScrollArea>
#include <QString>
#include <vector>

#include "sigscope/error.hpp"

namespace sigscope::ui {

struct Message {
  QString severity;  ///< "error", "warning" or "note", as the theme names them.
  QString text;
  Remedy remedy{};

  bool operator==(const Message&) const = default;
};

/// Messages, each with a button that applies its remedy.
class MessageList : public QScrollArea {
  Q_OBJECT

 public:
  MessageList();

  void show_messages(const std::vector<Message>& messages);

 signals:
  void remedy_chosen(const QString& description, const sigscope::Remedy& remedy);

 private:
  QWidget* row_for(const Message& message);

  std::vector<Message> messages_;
};

}  // namespace sigscope::ui
