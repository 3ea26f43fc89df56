// Declaring options, and turning their words into values.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <sstream>
#include <string>
#include <vector>

#include "sigscope/error.hpp"

namespace sigscope::app {

[[noreturn]] inline void refuse(const std::string& message) {
  throw Error(ErrorKind::kInvalidOption, message);
}

/// Not the library's conversion, which follows the locale and reads 010 as octal.
template <class Number>
Number number_from(const std::string& text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) {
    refuse(fmt::format("\"{}\" is not a {}number", text, std::is_integral_v<Number> ? "whole " : ""));
  }
  return value;
}

template <class Value>
using Choices = std::vector<std::pair<std::string_view, Value>>;

template <class Value>
Value choice_from(const std::string& text, const Choices<Value>& choices) {
  std::vector<std::string_view> names;
  for (const auto& [name, value] : choices) {
    if (name == text) {
      return value;
    }
    names.push_back(name);
  }
  refuse(fmt::format("\"{}\" is not one of {}", text, fmt::join(names, " ")));
}

template <class Value, std::size_t kCount>
Value named_from(const std::string& text, const std::array<Value, kCount>& values) {
  Choices<Value> choices;
  choices.reserve(kCount);
  for (const Value value : values) {
    choices.emplace_back(name_of(value), value);
  }
  return choice_from(text, choices);
}

struct Option {
  using Setter = std::function<void(const std::string&)>;

  std::string name;
  std::string heading;
  std::string form;  ///< Of its value, in the help; empty for a flag.
  std::string help;
  Setter set;
  /// These name options that were declared earlier.
  std::string needs{};
  std::string excludes{};
  bool repeats = false;
};

inline std::vector<std::string> list_from(const std::string& text) {
  std::vector<std::string> items;
  std::istringstream stream(text);
  for (std::string item; std::getline(stream, item, ',');) {
    items.push_back(item);
  }
  return items.empty() ? std::vector{text} : items;
}

inline Option::Setter numbers_into(std::vector<double>& numbers) {
  return [&numbers](const std::string& text) {
    std::ranges::transform(list_from(text), std::back_inserter(numbers), number_from<double>);
  };
}

/// Adds options to a list under one heading of the help. What it returns is valid until the next is added.
class Group {
 public:
  Group(std::vector<Option>& list, const char* heading) : list_(list), heading_(heading) {}

  Option& value(const std::string& name, const std::string& form, const char* help,
                const Option::Setter& set) {
    list_.push_back({name, heading_, form, help, set});
    return list_.back();
  }
  template <class Number, class Target>
  Option& number(const std::string& name, Target& target, const char* help) {
    return value(name, std::is_integral_v<Number> ? "N" : "X", help,
                 [&target](const std::string& text) { target = number_from<Number>(text); });
  }
  void number_or_auto(const std::string& name, double& target, bool& automatic, const char* help) {
    value(name, "X|auto", help, [&target, &automatic](const std::string& text) {
      automatic = text == "auto";
      target = automatic ? 1 : number_from<double>(text);
    });
  }
  template <class Value, class Target>
  void choice(const std::string& name, Target& target, const char* help, const Choices<Value>& choices) {
    std::string form;
    for (const auto& any : choices) {
      form.append(form.empty() ? "" : "|").append(any.first);
    }
    value(name, form, help,
          [&target, choices](const std::string& text) { target = choice_from(text, choices); });
  }
  template <class Target>
  Option& flag(const std::string& name, Target& target, const char* help, bool state = true) {
    return value(name, "", help, [&target, state](const std::string&) { target = state; });
  }

 private:
  std::vector<Option>& list_;
  std::string heading_;
};

}  // namespace sigscope::app
