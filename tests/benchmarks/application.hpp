// What the window's benchmarks share.
#pragma once

#include <QApplication>
#include <QPointer>
#include <algorithm>
#include <cstdio>

#include "ui/plot/plot.hpp"
#include "ui/shell/main_window.hpp"

namespace sigscope {

using Clock = std::chrono::steady_clock;

inline double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// Times every event of the GUI thread, and notes which frame each plot was last painted with.
class Application : public QApplication {
 public:
  using QApplication::QApplication;

  bool notify(QObject* receiver, QEvent* event) override {
    if (event->type() == QEvent::Paint && receiver->inherits("QCustomPlot") && window != nullptr) {
      painted[receiver->objectName()] = window->bench().solver.frame();
    }
    const Clock::time_point start = Clock::now();
    const bool handled = QApplication::notify(receiver, event);
    longest_event = std::max(longest_event, milliseconds_since(start));
    return handled;
  }

  /// Sleeps between events, as the program does.
  template <class Condition>
  void run_until(const Condition& holds) {
    QTimer heartbeat;
    heartbeat.start(20);
    while (!holds()) {
      processEvents(QEventLoop::WaitForMoreEvents);
      sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
  }

  static void run_for(double milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(std::max(0, qRound(milliseconds)), Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
  }

  /// Until both plots have been painted with the frame that is wanted, and the window has been flushed.
  void run_until_painted(bool with_canvas = true) {
    const ui::LiveSolver& solver = window->bench().solver;
    run_until([&] {
      return solver.is_current() && painted["heatmap"] == solver.frame() &&
             (!with_canvas || (painted["canvas"] && painted["canvas"]->result == solver.frame()->result));
    });
  }

  void show(ui::MainWindow& shown) {
    window = &shown;
    shown.resize(1600, 1000);
    shown.show();
    run_until_painted();
  }

  [[nodiscard]] QPoint pixel_of(const char* plot, const QPointF& place) const {
    const auto* widget = static_cast<ui::Plot*>(window->findChild<QCustomPlot*>(plot));
    return widget->mapTo(window.get(), widget->pixel_of(place).toPoint());
  }

  void scroll(const QPoint& pixel, int notches) const {
    QWheelEvent event(pixel, window->mapToGlobal(pixel), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase,
                      false);
    sendEvent(window->windowHandle(), &event);
  }

  QPointer<ui::MainWindow> window;
  QHash<QString, ui::FramePointer> painted;
  double longest_event = 0;
};

inline void print_spread(const char* name, std::vector<double> times) {
  std::ranges::sort(times);
  std::printf("%s: median %.1f ms, p95 %.1f ms, worst %.1f ms, of %zu\n", name, times[times.size() / 2],
              times[(times.size() * 95 + 99) / 100 - 1], times.back(), times.size());
}

/// Opens a wide table of two channels on the Collection tab, and works every view.
void measure_collection(Application& application, Device device, const QString& file);

}  // namespace sigscope
