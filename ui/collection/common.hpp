// What the collection's panels have in common.
#pragma once

#include "ui/model/workbench.hpp"

class QLabel;
class QLayout;

namespace sigscope::ui {

/// Goes to the Pair tab with two of the pool's paths, once there is a model.
void open_pair(Workbench& bench, int x, int y);
void open_pair(Workbench& bench, const Path& x, const Path& y, const Model& model);
/// The same for a path and the one most like it.
void open_with_nearest(Workbench& bench, int path);

/// Selects a path alone or, with Ctrl, adds it to the selection or takes it out.
void click_path(Workbench& bench, int path, Qt::KeyboardModifiers modifiers);

void edit_collection(Workbench& bench, const QString& description,
                     const std::function<void(Collection&)>& apply);
void change_view(Workbench& bench, const std::function<void(CollectionView&)>& apply);

/// What to show in place of something that is missing. `failure` is its own, if it has one.
QString notice_for(const SetSolver& sets, const std::optional<Error>& failure = {});

/// Adds a large number under a title, and returns the number's label.
QLabel* add_figure(QLayout& row, const QString& name, const QString& title, const QString& help);

}  // namespace sigscope::ui
