#pragma once

#include <QObject>
#include <QVariantAnimation>
#include <optional>

#include "ui/model/derived.hpp"
#include "ui/model/pair/live_solver.hpp"
#include "ui/model/pair/profiles.hpp"

namespace sigscope::ui {

/// The entry under the crosshair.
struct Reading {
  Entry entry;
  ByRole<double> position;  ///< In points of the transformed paths.
  double value = 0;
  bool is_exact = true;  ///< Else the value is a neighbour's, until the entry's own has been solved for.
  std::optional<double> error{};
};

/// A place on one transformed path, in points.
struct Trace {
  Role role = Role::kX;
  double position = 0;

  bool operator==(const Trace&) const = default;
};

/// What the crosshair and the selection pick out of the frame. The crosshair follows the playback if there is
/// one, else its pin, else the mouse.
class Inspector : public QObject {
  Q_OBJECT

 public:
  Inspector(Jobs& jobs, const View& view, const LiveSolver& solver);

  /// On a shrunk grid the mouse snaps to an entry whose value is at hand.
  void hover(const std::optional<ByRole<double>>& position);
  void trace(const std::optional<Trace>& trace);
  /// Sweeps both paths from their starts to their ends.
  void play(bool plays);

  [[nodiscard]] bool is_playing() const { return playback_.state() == QAbstractAnimation::Running; }
  [[nodiscard]] std::optional<Reading> reading() const;
  [[nodiscard]] const std::optional<Trace>& traced() const { return trace_; }
  /// Through the crosshair, or else the last entry. The frame must have a layer.
  [[nodiscard]] Profiles profiles() const;
  /// Of the selection; nothing until they are ready.
  [[nodiscard]] const std::optional<Outcome<LayerStatistics>>& statistics() const { return statistics_; }
  /// Of the part in view, if the view asks for a reduction; nothing until they are ready.
  [[nodiscard]] const auto& reduced() const { return reduced_; }

 signals:
  void changed();

 private:
  /// What has been solved for a pinned crosshair.
  struct Probe {
    double value = 0;
    ByRole<Profile> along{};
  };
  /// What a probe or statistics are of.
  struct Subject {
    std::shared_ptr<const Layer> layer{};
    GridWindow window{};
    std::shared_ptr<const GridImage> picture{};

    bool operator==(const Subject&) const = default;
  };

  [[nodiscard]] std::optional<Entry> entry_under_crosshair(const Frame& frame) const;
  void refresh();
  void probe(const FramePointer& frame, const Subject& subject);
  void measure_error(const FramePointer& frame, const GridWindow& window);
  void gather_statistics(const FramePointer& frame, const Subject& subject);

  const View& view_;
  const LiveSolver& solver_;
  std::optional<ByRole<double>> hovered_;
  std::optional<Trace> trace_;
  QVariantAnimation playback_;

  Subject probed_;
  std::optional<Probe> probe_;
  std::optional<double> probe_error_;
  std::shared_ptr<const Layer> error_layer_;  ///< Beside `probed_.layer`.
  Subject tallied_;
  std::optional<Outcome<LayerStatistics>> statistics_;
  Task probe_task_;
  Task error_task_;
  Task statistics_task_;
  Derived<ByRole<Profile>, std::shared_ptr<const Layer>, GridWindow, Reduction> reduced_;
};

}  // namespace sigscope::ui
