#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sigscope/path.hpp"
#include "sigscope/text.hpp"

namespace sigscope {

/// What is left empty is inferred. docs/formats.md has the rules.
struct ReadOptions {
  /// The channels to keep, in this order: names in any letter case, or else column numbers from 1.
  std::vector<std::string> columns{};
  std::optional<char> separator{};
  std::optional<char> decimal_mark{};
  DateOrder date_order = DateOrder::kUnknown;

  std::optional<bool> wide{};         ///< A path per row, rather than a point per row.
  int channels = 1;                   ///< Interleaved in a wide row.
  std::optional<int> label_column{};  ///< Of a wide table, from 1; 0 for none.
};

struct ReadResult {
  PathSet paths;
  std::vector<std::string> notes;  ///< What was guessed, skipped or filled in, a line each.
};

/// Throws `Error`, naming the file, the line and the cause.
ReadResult read_paths(const std::filesystem::path& file, const ReadOptions& options = {});

/// Reads UTF-8 delimited text. `source` names it in messages, and its stem names a path that has no name.
ReadResult parse_table(std::string_view text, const std::string& source, const ReadOptions& options = {});

}  // namespace sigscope
