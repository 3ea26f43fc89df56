#pragma once

#include <QWidget>

#include "ui/model/document.hpp"

class QListWidget;

namespace sigscope::ui {

/// All the document's paths, and which of them are X and Y.
class PathList : public QWidget {
  Q_OBJECT

 public:
  explicit PathList(Document& document);

 private:
  void follow_document();
  void describe(std::size_t entry);

  Document& document_;
  QListWidget* list_;
  std::vector<PathEntry> listed_;
  ByRole<std::size_t> badged_;
};

}  // namespace sigscope::ui
