#pragma once

#include <string>
#include <vector>

#include "io/report.hpp"

namespace sigscope::detail {

struct ArchiveEntry {
  std::string name;  ///< Without its suffix.
  std::string bytes;
};

/// The .npy files in a zip archive. Refuses beforehand if they would inflate beyond the limit.
std::vector<ArchiveEntry> unpack_arrays(std::string_view bytes, Report& report);

}  // namespace sigscope::detail
