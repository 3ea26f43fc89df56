#pragma once

#include "ui/plot/clock.hpp"
#include "ui/plot/plot.hpp"

namespace sigscope::ui {

/// Round times, each at its place along the path, which need not be evenly spaced.
inline QSharedPointer<QCPAxisTicker> time_ticker(QCPAxisTicker& round_times, const Path& path,
                                                 const Span& times, double least_gap) {
  QVector<double> ticks;
  QVector<QString> labels;
  round_times.generate({times.from, times.to}, QLocale::c(), 'g', 12, ticks, nullptr, &labels);
  const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  for (qsizetype tick = 0; tick < ticks.size(); ++tick) {
    const double position = position_at(path, ticks[tick]);
    if (times.contains(ticks[tick]) &&
        (ticker->ticks().isEmpty() || position - ticker->ticks().lastKey() >= least_gap)) {
      ticker->addTick(position, labels[tick]);
    }
  }
  return ticker;
}

}  // namespace sigscope::ui
