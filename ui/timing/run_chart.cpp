#include "ui/timing/run_chart.hpp"

#include <QPainter>
#include <algorithm>
#include <span>

#include "ui/style/theme.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

QColor colour_of(Phase phase) {
  // None is blue or orange, which stand for X and Y.
  constexpr std::array<QRgb, kPhases.size()> kColours{0x8d96a5, 0xcdb52e, 0x2a9d8f, 0x7d5fbd, 0xd587b4};
  return kColours.at(static_cast<std::size_t>(phase));
}

RunChart::RunChart(const std::vector<Summary>& runs) : runs_(runs) {
  setMinimumSize(120, 40);
  setAccessibleName(tr("Times of recent runs"));
  setToolTip(tr("Recent runs, the latest on the right. Plain grey is time outside the phases."));
}

void RunChart::paintEvent(QPaintEvent* /*event*/) {
  constexpr int kBarPitch = 6;
  QPainter painter(this);
  painter.fillRect(rect(), theme().paper);
  const std::span shown =
      std::span(runs_).last(std::min<std::size_t>(runs_.size(), (width() - 4) / kBarPitch));
  if (!shown.empty()) {
    const double longest =
        std::ranges::max_element(shown, {}, &Summary::total_milliseconds)->total_milliseconds;
    const double pixels_per_millisecond = (height() - fontMetrics().height() - 4) / longest;
    double left = width() - 2 - kBarPitch * static_cast<double>(shown.size());
    for (const Summary& run : shown) {
      double bottom = height() - 1;
      painter.fillRect(
          QRectF(left, bottom, kBarPitch - 1, -run.total_milliseconds * pixels_per_millisecond).normalized(),
          theme().rule);
      for (const Phase phase : kPhases) {
        const double pixels = run.phase_milliseconds[phase] * pixels_per_millisecond;
        bottom -= pixels;
        painter.fillRect(QRectF(left, bottom, kBarPitch - 1, pixels), colour_of(phase));
      }
      left += kBarPitch;
    }
    painter.setPen(theme().faint_ink);
    painter.drawText(rect().adjusted(5, 2, -5, 0), Qt::AlignTop, tr("up to %1").arg(duration_text(longest)));
  }
  painter.setPen(theme().rule);
  painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

}  // namespace sigscope::ui
