#pragma once

#include <QMap>
#include <QPointF>
#include <QString>
#include <optional>
#include <vector>

#include "sigscope/path.hpp"
#include "ui/model/span.hpp"
#include "ui/style/theme.hpp"

namespace sigscope::ui {

/// A line, broken wherever a value is not finite.
struct Series {
  Ink ink = &Theme::ink;
  std::vector<double> x{};  ///< Never decreasing.
  std::vector<double> y{};
  /// If not empty, a band around the line.
  std::vector<double> lowest{};
  std::vector<double> highest{};
  /// If not empty, each point is marked, shows its hint, and can be clicked.
  QStringList hints{};
};

/// What a mark of some colour stands for.
struct LegendEntry {
  enum class Mark { kDot, kRing, kLine };

  QString name;
  Ink ink = &Theme::ink;
  Mark mark = Mark::kDot;
};

struct ChartData {
  std::vector<Series> series{};
  QString notice{};  ///< Shown in place of everything else.
  QString x_label{};
  Ink x_ink = &Theme::faint_ink;
  QString y_label{};
  bool x_is_date = false;
  std::vector<UtcOffset> utc_offsets{};  ///< Of the clock that its dates are on.
  bool y_is_log = false;
  /// These replace the ticks and ranges that would be chosen.
  QMap<double, QString> x_ticks{};
  QMap<double, QString> y_ticks{};
  std::optional<Span> x_range{};
  std::optional<Span> y_range{};
  std::optional<double> cursor{};
  std::optional<QPointF> ring{};
  std::vector<double> gaps{};         ///< Places along x that have no value, each marked by a cross.
  std::vector<LegendEntry> legend{};  ///< In a line above the axes.
};

/// Of the finite values or, with `positive_only`, of those above 0.
std::optional<Span> extent_of(const std::vector<double>& values, std::optional<Span> so_far = {},
                              bool positive_only = false);
/// With that share of its size added at each end, for an axis. A flat or missing extent gets some room too.
Span padded_by(const std::optional<Span>& extent, double share);

}  // namespace sigscope::ui
