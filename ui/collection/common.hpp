// What the collection's panels have in common.
#pragma once

#include "sigscope/predictor.hpp"
#include "ui/model/workbench.hpp"

namespace sigscope::ui {

/// What a kernel of that aspect compares, in the plural.
QString aspect_text(Aspect aspect);

/// Goes to the Pair tab with two of the pool's paths, shown as in the gallery, once there is a model.
void open_pair(Workbench& bench, int x, int y);
/// The same for a path and its first precedent, as the predictor takes them. Any other joins the list of
/// paths.
void open_with_precedents(Workbench& bench, int path, std::span<const Precedent> precedents);
/// With its precedents if it has any, and else with the path most like it: in X, unless that has no other.
void open_with_nearest(Workbench& bench, int path);

/// Selects a path alone or, with Ctrl, adds it to the selection or takes it out.
void click_path(Workbench& bench, int path, Qt::KeyboardModifiers modifiers);

void edit_collection(Workbench& bench, const QString& description,
                     const std::function<void(Collection&)>& apply);
void change_view(Workbench& bench, const std::function<void(CollectionView&)>& apply);

/// What to show in place of something that is missing. `failure` is its own, if it has one.
QString notice_for(const SetSolver& sets, const std::optional<Error>& failure = {});

}  // namespace sigscope::ui
