// Turning the words of a command line into values. Each function throws an `Error` that quotes the word.
#pragma once

#include <algorithm>
#include <charconv>
#include <string>
#include <string_view>
#include <vector>

#include "sigscope/error.hpp"

namespace sigscope {

/// Not `strtod` or `strtol`, which follow the locale and read 010 as octal.
template <class Number>
Number number_from(const std::string& text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw Error(
        ErrorKind::kInvalidOption,
        '"' + text + (std::is_integral_v<Number> ? "\" is not a whole number" : "\" is not a number"));
  }
  return value;
}

/// The items between commas.
inline std::vector<std::string> list_from(const std::string& text) {
  std::vector<std::string> items;
  for (std::size_t start = 0; start < text.size() || items.empty(); start += items.back().size() + 1) {
    items.push_back(text.substr(start, text.find(',', start) - start));
  }
  return items;
}

inline std::vector<double> numbers_from(const std::string& text) {
  std::vector<double> numbers;
  std::ranges::transform(list_from(text), std::back_inserter(numbers), number_from<double>);
  return numbers;
}

template <class Value>
using Choices = std::vector<std::pair<std::string_view, Value>>;

template <class Value>
Value choice_from(const std::string& text, const Choices<Value>& choices) {
  std::string names;
  for (const auto& [name, value] : choices) {
    if (name == text) {
      return value;
    }
    names.append(" ").append(name);
  }
  throw Error(ErrorKind::kInvalidOption, '"' + text + "\" is not one of" + names);
}

/// The value whose `name_of` is the text.
template <class Values>
typename Values::value_type named_from(const std::string& text, const Values& values) {
  Choices<typename Values::value_type> choices;
  choices.reserve(values.size());
  for (const auto value : values) {
    choices.emplace_back(name_of(value), value);
  }
  return choice_from(text, choices);
}

}  // namespace sigscope
