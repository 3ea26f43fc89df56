#include "ui/heatmap/heatmap_panel.hpp"

#include "ui/heatmap/heatmap.hpp"
#include "ui/style/theme.hpp"

namespace sigscope::ui {

HeatmapPanel::HeatmapPanel(LiveSolver& solver)
    : solver_(solver), heatmap_(new Heatmap), read_out_(plain_label({}, "faint")) {
  read_out_->setObjectName(QStringLiteral("read_out"));
  read_out_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  read_out_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  QToolButton* whole =
      icon_button(QStringLiteral("fit"), tr("Show the whole grid. Scroll to zoom, and drag to pan."));
  connect(whole, &QToolButton::clicked, heatmap_, &Heatmap::show_whole);

  QHBoxLayout* heading = heading_row(QStringLiteral("k_grid"));
  heading->addWidget(read_out_, 1);
  heading->addWidget(whole);
  lay_out_view(*this, heading, heatmap_);

  connect(&solver, &LiveSolver::frame_ready, this, [this] { heatmap_->show_frame(solver_.frame()); });
  connect(heatmap_, &Heatmap::viewport_changed, &solver, &LiveSolver::set_viewport);
  connect(heatmap_, &Heatmap::reading_changed, this, &HeatmapPanel::show_reading);
}

void HeatmapPanel::show_reading() {
  const FramePointer& frame = solver_.frame();
  if (const std::optional<Reading> reading = heatmap_->reading()) {
    const Transforms& transforms = frame->model.options.transforms;
    read_out_->setText(QStringLiteral("k[%1, %2] = %3")
                           .arg(reading->node.x)
                           .arg(reading->node.y)
                           .arg(number_text(reading->value, QLocale::FloatingPointShortest)));
    emit pointed_at(ByRole<double>{original_position(reading->position.x, transforms),
                                   original_position(reading->position.y, transforms)});
    return;
  }
  const GridImage* whole = frame ? frame->whole.values.get() : nullptr;
  read_out_->setText(whole != nullptr ? tr("%1 × %2 nodes").arg(whole->rows.end).arg(whole->columns.end)
                                      : QString());
  emit pointed_at({});
}

}  // namespace sigscope::ui
