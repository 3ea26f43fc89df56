// What a table's cells and columns hold.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "io/table/fields.hpp"

namespace sigscope::detail {

enum class Content { kEmpty, kNumbers, kDates, kText };

Content content_of(std::string_view text);

inline bool is_value(Content content) {
  return content == Content::kNumbers || content == Content::kDates;
}

/// A column of values with a few words in it is still one of values, so that the words are refused and not
/// the column dropped. `excused` words are not counted at all.
std::vector<Content> column_contents(const Fields& fields, std::span<const std::uint32_t> rows,
                                     std::size_t width, int excused = 0);

bool is_comment(const Fields& fields, std::size_t row);

}  // namespace sigscope::detail
