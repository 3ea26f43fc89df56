#pragma once

#include <QWidget>

#include "ui/model/live_solver.hpp"

class QLabel;

namespace sigscope::ui {

class MessageList;

/// The kernel, similarity and distance, and whatever there is to say about them.
class ResultPanel : public QWidget {
  Q_OBJECT

 public:
  ResultPanel(Document& document, const LiveSolver& solver);

 private:
  void show_frame(const Frame& frame);
  void dim(bool dimmed);

  QLabel* kernel_;
  QLabel* similarity_;
  QLabel* distance_;
  MessageList* messages_;
};

}  // namespace sigscope::ui
