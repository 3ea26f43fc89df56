#include "ui/style/message_list.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

QString description_of(const Remedy& remedy) {
  if (remedy.automatic) {
    return MessageList::tr("Solve Automatically");
  }
  if (remedy.order) {
    return MessageList::tr("Use Order %1").arg(*remedy.order);
  }
  if (remedy.scale) {
    return MessageList::tr("Use Scale %1").arg(number_text(*remedy.scale));
  }
  if (remedy.auto_scale) {
    return MessageList::tr("Scale Automatically");
  }
  return remedy.standardize ? MessageList::tr("Standardise") : MessageList::tr("Add Time");
}

}  // namespace

Message message_of(const Error& error) {
  return {error.kind() == ErrorKind::kCancelled ? "note" : "error", as_sentence(error.what()),
          error.remedy()};
}

Message message_of(const Warning& warning) {
  return {"warning", as_sentence(warning.message), warning.remedy};
}

MessageList::MessageList(const QString& name) {
  setObjectName(name);
  setWidgetResizable(true);
  setFrameShape(NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
}

void MessageList::show_messages(const std::vector<Message>& messages) {
  if (messages == messages_) {
    return;
  }
  messages_ = messages;
  auto* column = new QVBoxLayout(new QWidget);
  column->setContentsMargins({});
  column->setSpacing(4);
  for (const Message& message : messages) {
    column->addWidget(row_for(message));
  }
  column->addStretch();
  setWidget(column->parentWidget());
}

QWidget* MessageList::row_for(const Message& message) {
  auto* frame = new QFrame;
  frame->setProperty("severity", message.severity);
  auto* row = new QHBoxLayout(frame);
  row->setContentsMargins(8, 4, 4, 4);
  QLabel* label = plain_label(message.text);
  label->setWordWrap(true);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  row->addWidget(label, 1);
  if (!message.remedy.empty()) {
    auto* button = new QPushButton(description_of(message.remedy));
    row->addWidget(button);
    // Queued, as the remedy replaces the messages and this button with them.
    connect(
        button, &QPushButton::clicked, this,
        [this, remedy = message.remedy] { emit remedy_chosen(description_of(remedy), remedy); },
        Qt::QueuedConnection);
  }
  return frame;
}

}  // namespace sigscope::ui
