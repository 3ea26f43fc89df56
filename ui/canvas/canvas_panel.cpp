#include "ui/canvas/canvas_panel.hpp"

#include "ui/canvas/canvas.hpp"

namespace sigscope::ui {

CanvasPanel::CanvasPanel(Workbench& bench, QMenu& menu)
    : Panel(QStringLiteral("canvas_panel"), tr("Canvas")),
      bench_(bench),
      canvas_(new Canvas(bench)),
      vertical_(choice_box(QStringLiteral("vertical_channel"), tr("Vertical channel"), {})),
      horizontal_(choice_box(QStringLiteral("horizontal_channel"), tr("Horizontal channel"), {})) {
  for (QWidget* control :
       std::initializer_list<QWidget*>{vertical_, plain_label(tr("vs"), TextStyle::kFaint), horizontal_}) {
    add_control(control);
  }
  for (QComboBox* box : {vertical_, horizontal_}) {
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(3);
    box->view()->setMinimumWidth(180);
    connect(box, &QComboBox::activated, this, [this] {
      bench_.view.change([&](ViewState& view) {
        view.channels = {horizontal_->currentIndex() - 1, vertical_->currentIndex()};
        view.canvas_zoom.reset();
      });
    });
  }

  transformed_ =
      add_switch(make_action(this, "transformed", tr("&Transformed Paths"), Qt::Key_T, "transformed",
                             tr("Shows the paths as the kernel sees them, after their transforms")),
                 &ViewState::shows_transformed);
  connect(transformed_, &QAction::triggered, this,
          [this] { bench_.view.set(&ViewState::canvas_zoom, std::nullopt); });
  QAction* gradient = add_switch(make_action(this, "gradient", tr("&Gradient Arrows"), Qt::Key_G, "gradient",
                                             tr("The way to move each point to raise the kernel")),
                                 &ViewState::shows_gradient);
  QAction* fit = make_action(this, "fit_paths", tr("&Fit Paths in View"), Qt::Key_F, "fit");
  connect(fit, &QAction::triggered, this, [this] {
    bench_.view.set(&ViewState::canvas_zoom, std::nullopt);
    canvas_->fit_view();
  });
  add_control(icon_button(fit));
  menu.addActions({transformed_, gradient, fit});
  add_below(canvas_);

  connect(&bench.document, &Document::changed, this, &CanvasPanel::list_channels);
  connect(&bench.view, &View::changed, this, &CanvasPanel::list_channels);
  connect(&bench.solver, &LiveSolver::details_due, this, &CanvasPanel::list_channels);
  list_channels();
}

void CanvasPanel::set_tool(Tool tool) {
  canvas_->set_tool(tool);
}

QAction* CanvasPanel::add_switch(QAction* action, bool ViewState::* member) {
  action->setCheckable(true);
  action->setChecked(bench_.view.state().*member);
  connect(action, &QAction::triggered, this, [this, member](bool on) { bench_.view.set(member, on); });
  connect(&bench_.view, &View::changed, this, [=, this] { action->setChecked(bench_.view.state().*member); });
  add_control(icon_button(action));
  return action;
}

void CanvasPanel::list_channels() {
  QStringList names;
  for (int channel = 0; channel < Projection::channels_of(canvas_->paths()); ++channel) {
    names.append(QString::fromStdString(canvas_->paths().x->channel_name(channel)));
  }
  if (std::exchange(channel_names_, names) != names) {
    vertical_->clear();
    vertical_->addItems(names);
    horizontal_->clear();
    horizontal_->addItems(QStringList{tr("time")} + names);
    vertical_->setEnabled(names.size() > 1);
    horizontal_->setEnabled(names.size() > 1);
  }
  vertical_->setCurrentIndex(canvas_->projection().vertical());
  horizontal_->setCurrentIndex(canvas_->projection().horizontal() + 1);
}

}  // namespace sigscope::ui
