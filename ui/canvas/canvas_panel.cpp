#include "ui/canvas/canvas_panel.hpp"

#include "ui/canvas/canvas.hpp"
#include "ui/style/theme.hpp"

namespace sigscope::ui {

CanvasPanel::CanvasPanel(Document& document, const LiveSolver& solver)
    : document_(document),
      canvas_(new Canvas(document)),
      chooser_(new QWidget),
      vertical_(new QComboBox),
      horizontal_(new QComboBox) {
  auto* choices = new QHBoxLayout(chooser_);
  choices->setContentsMargins({});
  choices->addWidget(vertical_);
  choices->addWidget(plain_label(tr("against"), "faint"));
  choices->addWidget(horizontal_);
  vertical_->setObjectName(QStringLiteral("vertical_channel"));
  vertical_->setAccessibleName(tr("Vertical channel"));
  horizontal_->setObjectName(QStringLiteral("horizontal_channel"));
  horizontal_->setAccessibleName(tr("Horizontal channel"));
  for (QComboBox* box : {vertical_, horizontal_}) {
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(5);
    connect(box, &QComboBox::activated, this,
            [this] { canvas_->project(horizontal_->currentIndex() - 1, vertical_->currentIndex()); });
  }

  QToolButton* gradient = icon_button(QStringLiteral("gradient"),
                                      tr("Gradient arrows: the way to move each point to raise the kernel"));
  gradient->setCheckable(true);
  gradient->setChecked(true);
  connect(gradient, &QToolButton::toggled, canvas_, &Canvas::show_gradient);
  QToolButton* fit = icon_button(QStringLiteral("fit"), tr("Fit both paths in view"));
  connect(fit, &QToolButton::clicked, canvas_, &Canvas::fit_view);

  QHBoxLayout* heading = heading_row(tr("Canvas"));
  heading->addWidget(chooser_);
  heading->addWidget(gradient);
  heading->addWidget(fit);
  lay_out_view(*this, heading, canvas_);

  connect(&document, &Document::changed, this, &CanvasPanel::list_channels);
  connect(&solver, &LiveSolver::frame_ready, this, [this, &solver] { canvas_->show_frame(solver.frame()); });
  list_channels();
}

void CanvasPanel::set_tool(Tool tool) {
  canvas_->set_tool(tool);
}

void CanvasPanel::mark(const std::optional<ByRole<double>>& positions) {
  canvas_->mark(positions);
}

void CanvasPanel::list_channels() {
  QStringList names;
  for (int channel = 0; channel < Projection::channels_of(document_.state()); ++channel) {
    names.append(QString::fromStdString(document_.state().path(Role::kX).channel_name(channel)));
  }
  if (std::exchange(channel_names_, names) != names) {
    vertical_->clear();
    vertical_->addItems(names);
    horizontal_->clear();
    horizontal_->addItems(QStringList{tr("time")} + names);
    chooser_->setVisible(names.size() > 1);
  }
  vertical_->setCurrentIndex(canvas_->projection().vertical());
  horizontal_->setCurrentIndex(canvas_->projection().horizontal() + 1);
}

}  // namespace sigscope::ui
