// A function per format.
#pragma once

#include "io/report.hpp"

namespace sigscope::detail {

PathSet read_table(std::string text, const ReadOptions& options, Report& report);
PathSet read_npy(std::string_view bytes, const ReadOptions& options, Report& report);
PathSet read_npz(std::string_view bytes, const ReadOptions& options, Report& report);
PathSet read_ts(std::string_view text, const ReadOptions& options, Report& report);
PathSet read_arff(std::string_view text, const ReadOptions& options, Report& report);
PathSet read_gpx(std::string_view text, const ReadOptions& options, Report& report);

}  // namespace sigscope::detail
