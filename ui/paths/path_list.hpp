#pragma once

#include "ui/model/workbench.hpp"
#include "ui/style/widgets.hpp"

class QListWidget;
class QMenu;

namespace sigscope::ui {

/// All the document's paths, which of them are X and Y, and which is the current one.
class PathList : public Panel {
  Q_OBJECT

 public:
  /// Fills `menu` with the commands on paths.
  PathList(Workbench& bench, QMenu& menu);

  /// The current one, if none is selected.
  [[nodiscard]] std::vector<std::size_t> selected_entries() const;
  void start_renaming();

 private:
  void add_buttons(QMenu& menu);
  void follow_document();
  void follow_view();
  void describe(std::size_t entry);
  void rename(std::size_t entry, const QString& name);

  Workbench& bench_;
  QListWidget* list_;
  std::vector<PathEntry> listed_;
  ByRole<std::size_t> badged_;
  bool is_following_ = false;
};

}  // namespace sigscope::ui
