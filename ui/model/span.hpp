#pragma once

namespace sigscope::ui {

struct Span {
  double from = 0;
  double to = 1;

  [[nodiscard]] double size() const { return to - from; }
  [[nodiscard]] bool contains(double value) const { return value >= from && value <= to; }
  /// Grown or shrunk about a value that keeps its place.
  [[nodiscard]] Span scaled(double factor, double about) const {
    return {about + factor * (from - about), about + factor * (to - about)};
  }
  [[nodiscard]] Span shifted(double offset) const { return {from + offset, to + offset}; }
  /// Shifted to lie within `outer`, or else all of that.
  [[nodiscard]] Span confined_to(const Span& outer) const {
    if (size() >= outer.size()) {
      return outer;
    }
    if (from < outer.from) {
      return shifted(outer.from - from);
    }
    return to > outer.to ? shifted(outer.to - to) : *this;
  }
  bool operator==(const Span&) const = default;
};

}  // namespace sigscope::ui
