// JSON as a flat tree. It keeps the digits and the lines, and takes a fraction of a general tree's memory.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <vector>

#include "io/report.hpp"

namespace sigscope::detail {

/// It is followed in memory by all that it holds.
struct JsonNode {
  enum class Kind : std::uint8_t { kScalar, kList, kObject };

  const char* key = "";
  const char* text = "";   ///< Of a scalar; empty for null.
  std::uint32_t size = 1;  ///< Of its subtree.
  std::uint32_t line = 0;
  Kind kind = Kind::kScalar;

  [[nodiscard]] bool is_scalar() const { return kind == Kind::kScalar; }
  [[nodiscard]] bool is_list() const { return kind == Kind::kList; }
  [[nodiscard]] bool is_object() const { return kind == Kind::kObject; }
  [[nodiscard]] std::span<const JsonNode> subtree() const { return {this, size}; }
  [[nodiscard]] std::vector<const JsonNode*> items() const;
  /// Whether it is a list or an object of scalars alone.
  [[nodiscard]] bool is_flat() const;
  /// The member with the first of those keys that it has, in any letter case, or null.
  [[nodiscard]] const JsonNode* member(std::initializer_list<std::string_view> keys) const;
};

class JsonTree {
 public:
  /// Several values, as in JSON Lines, make one list. Numbers are spelled with `decimal_mark`, as the table
  /// will read them. Refuses beyond the limits.
  JsonTree(std::string text, char decimal_mark, Report& report);

  [[nodiscard]] const JsonNode& root() const { return nodes_[root_]; }

 private:
  std::pmr::monotonic_buffer_resource texts_;
  std::vector<JsonNode> nodes_;
  std::size_t root_ = 0;
};

}  // namespace sigscope::detail
