#pragma once

#include "io/table/roles.hpp"

namespace sigscope::detail {

/// Parentheses may also number the columns, or hold pairs or standard errors. Those start in the first row.
void note_parentheses(const InputTable& table);

/// Reports what suggests that a table, read by the rules as a point per row, was meant otherwise.
void question_long_form(const InputTable& table, const Roles& roles, const ReadOptions& options,
                        const Path& first);

}  // namespace sigscope::detail
