#include "io/table/column_names.hpp"

#include <algorithm>

#include "text/cell_text.hpp"

namespace sigscope::detail {
namespace {

bool needs_guard(std::string_view name) {
  return role_named(name.substr(std::min(name.find_first_not_of('\''), name.size()))) != ColumnRole::kChannel;
}

}  // namespace

ColumnRole role_named(std::string_view name) {
  const std::string word = lower_case(trimmed(name));
  if (word == "t" || word == "time" || word == "date" ||
      (word.find("timestamp") != std::string::npos && !word.starts_with('\''))) {
    return ColumnRole::kTime;
  }
  if (word == "id" || word == "path" || word == "series") {
    return ColumnRole::kPathName;
  }
  if (word == "label" || word == "class") {
    return ColumnRole::kLabel;
  }
  // The second is what pandas calls an index that it has once read back as a column.
  return word == "point" || word == "unnamed: 0" ? ColumnRole::kUnused : ColumnRole::kChannel;
}

std::string guard_channel_name(std::string_view name) {
  return std::string(needs_guard(name) ? 1 : 0, '\'').append(name);
}

std::string_view unguard_channel_name(std::string_view name) {
  return name.starts_with('\'') && needs_guard(name) ? name.substr(1) : name;
}

}  // namespace sigscope::detail
