#pragma once

#include <QScrollArea>
#include <QString>
#include <vector>

#include "sigscope/summary.hpp"

namespace sigscope::ui {

struct Message {
  QString severity;  ///< "error", "warning" or "note", as the theme names them.
  QString text;
  Remedy remedy{};

  bool operator==(const Message&) const = default;
};

Message message_of(const Error& error);
Message message_of(const Warning& warning);

/// Messages, each with a button that applies its remedy.
class MessageList : public QScrollArea {
  Q_OBJECT

 public:
  explicit MessageList(const QString& name = QStringLiteral("messages"));

  void show_messages(const std::vector<Message>& messages);

 signals:
  void remedy_chosen(const QString& description, const sigscope::Remedy& remedy);

 private:
  QWidget* row_for(const Message& message);

  std::vector<Message> messages_;
};

}  // namespace sigscope::ui
