// The scan of a document, and how it is looked at.
#pragma once

#include "sigscope/scan.hpp"
#include "ui/model/collection/collection.hpp"

namespace sigscope::ui {

/// The defaults suit the built-in example.
struct ScanSetup {
  SetPointer series{};  ///< Null for the built-in example's.
  /// It has all the series' channels, or just the one that is scanned.
  std::shared_ptr<const Path> query{};
  int window = 40;
  int stride = 4;                         ///< Chosen by the scan if 0.
  int points = 0;                         ///< Likewise.
  std::optional<int> channel{};           ///< All if empty.
  Options options = scan_options(false);  ///< The device is the pair's.
  QStringList notes{};                    ///< From reading the series.
  QStringList query_notes{};
  FieldNames by_hand{};  ///< See `DocumentState`.

  bool operator==(const ScanSetup&) const = default;
};

struct ScanView {
  double threshold = kUsualScanThreshold;
  int series = 0;              ///< The one plotted.
  std::optional<Span> zoom{};  ///< In points.

  bool operator==(const ScanView&) const = default;
};

}  // namespace sigscope::ui
