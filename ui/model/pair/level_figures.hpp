// Why a pair's kernel is what it is, level by level.
#pragma once

#include "sigscope/levels.hpp"
#include "ui/model/pair/frame.hpp"

namespace sigscope::ui {

/// One term of both signatures.
struct SignatureTerm {
  QString channels;
  ByRole<double> values;
  ByAxis<int> plane{};  ///< The two channels of an area.
};

struct LevelFigures {
  std::vector<Level> levels{};
  /// What each level adds to the frame's kernel, once it is weighted and normalised as the options say.
  std::vector<double> parts{};
  /// What the parts leave of that kernel: the higher levels, and the solver's error. Empty if the kernel has
  /// no other levels.
  std::optional<double> rest{};
  /// Of the transformed paths, if the kernel has plain signatures. The largest come first.
  std::vector<SignatureTerm> displacements{};
  std::vector<SignatureTerm> areas{};
};

/// The frame must have a result. Throws `Error`.
LevelFigures level_figures(const Frame& frame, const Progress& progress);

}  // namespace sigscope::ui
