#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/report.hpp"

namespace sigscope::detail {

/// What an .npy file says of its array.
struct NpyHeader {
  std::string type;  ///< Such as "<f8"; "record" for one with named fields.
  bool is_column_major = false;
  std::vector<std::int64_t> shape;
  std::string_view data;  ///< All that follows the header.
};

/// `subject` names the array in messages.
NpyHeader parse_npy_header(std::string_view bytes, const std::string& subject, const Report& report);

}  // namespace sigscope::detail
