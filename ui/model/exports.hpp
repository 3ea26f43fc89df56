#pragma once

#include <array>
#include <filesystem>
#include <vector>

#include "ui/model/frame.hpp"

namespace sigscope::ui {

enum class Export { kResults, kGrid, kGram, kGradients, kPaths, kTimings };

struct ExportKind {
  Export what;
  const char* name;  ///< Of its action, and of the file suggested.
  const char* title;
};

inline constexpr std::array kExportKinds{ExportKind{Export::kResults, "results", "&Results and Settings…"},
                                         ExportKind{Export::kGrid, "k_grid", "&k_grid…"},
                                         ExportKind{Export::kGram, "gram", "Gra&m…"},
                                         ExportKind{Export::kGradients, "gradients", "&Gradients…"},
                                         ExportKind{Export::kPaths, "paths", "&Paths…"},
                                         ExportKind{Export::kTimings, "timings", "&Timings…"}};

/// What an export is made from.
struct Snapshot {
  DocumentState state;
  FramePointer frame;  ///< Spares work if it is of `state`; may be older, or null.
  std::vector<Summary> runs;
};

/// Writes CSV, whole or not at all. Throws `Error`.
void write_export(Export what, const Snapshot& snapshot, const std::filesystem::path& file,
                  const Progress& progress);

}  // namespace sigscope::ui
