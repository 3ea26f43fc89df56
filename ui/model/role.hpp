#pragma once

#include <QString>
#include <array>

namespace sigscope::ui {

enum class Role { kX, kY };
inline constexpr std::array kRoles{Role::kX, Role::kY};

inline Role other_than(Role role) {
  return role == Role::kX ? Role::kY : Role::kX;
}
inline QString letter_of(Role role) {
  return role == Role::kX ? QStringLiteral("X") : QStringLiteral("Y");
}

/// One value for X and one for Y.
template <class Value>
struct ByRole {
  Value x{};
  Value y{};

  Value& operator[](Role role) { return role == Role::kX ? x : y; }
  const Value& operator[](Role role) const { return role == Role::kX ? x : y; }
  bool operator==(const ByRole&) const = default;
};

}  // namespace sigscope::ui
