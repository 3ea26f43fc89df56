// The third stage of reading a table: give each column its role.
#pragma once

#include <vector>

#include "io/table/layout.hpp"

namespace sigscope::detail {

/// Any but the channels may be null.
struct Roles {
  const Column* time = nullptr;
  const Column* time_of_day = nullptr;  ///< A second column, which adds to the dates.
  const Column* name = nullptr;
  const Column* label = nullptr;
  std::vector<const Column*> channels{};  ///< In a wide table, the columns of values.
};

Roles long_form_roles(const InputTable& table, const ReadOptions& options);
Roles wide_form_roles(const InputTable& table, const ReadOptions& options);

/// Whether a table has no header, and a class before its values.
bool starts_with_classes(const InputTable& table);
/// Whether it also has many of those, like the tables of the UCR archive.
bool looks_like_ucr(const InputTable& table);

}  // namespace sigscope::detail
