// Labels, and how predictions compare with them.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sigscope/classify.hpp"
#include "sigscope/two_sample.hpp"
#include "text/cell_text.hpp"

namespace sigscope {

std::vector<std::string> classes_among(std::vector<std::string> labels) {
  std::ranges::sort(labels);
  labels.erase(std::ranges::unique(labels).begin(), labels.end());
  std::erase(labels, "");
  std::ranges::sort(labels, {}, [](const std::string& label) {
    return std::pair(std::fmin(detail::parse_number(label).value_or(HUGE_VAL), HUGE_VAL),
                     std::string_view(label));
  });
  return labels;
}

std::vector<std::string> labels_of(std::span<const Path> paths) {
  std::vector<std::string> labels(paths.size());
  std::ranges::transform(paths, labels.begin(), &Path::label);
  return labels;
}

std::vector<std::string> notes_on(std::span<const Path> x, std::span<const Path> y) {
  std::vector<std::string> notes;
  const std::vector<std::string> known = labels_of(x);
  if (const auto unlabelled = std::ranges::count(known, ""); unlabelled > 0) {
    notes.push_back(fmt::format(
        "the training set's paths without a label ({}) are predicted, and not learnt from", unlabelled));
  }
  if (are_windows(x)) {
    notes.emplace_back(
        "windows of one series fall on both sides of the cross-validation, so its accuracy may be far too "
        "high");
  }
  const std::vector<std::string> tested = classes_among(labels_of(y));
  if (tested.empty()) {
    notes.emplace_back(
        "there is no labelled test path, so the only accuracy is that of the cross-validation, which "
        "flatters");
  }
  const auto unseen = std::ranges::find_if(
      tested, [&](const std::string& label) { return std::ranges::find(known, label) == known.end(); });
  if (unseen != tested.end()) {
    notes.push_back(
        fmt::format("no training path has the test label \"{}\", so it is never predicted", *unseen));
  }
  return notes;
}

Confusion confusion_of(std::span<const Path> x, std::span<const Path> y, const Classification& result) {
  if (result.predictions.size() != x.size() + y.size()) {
    throw Error(ErrorKind::kBadInput, "the predictions are of other paths");
  }
  const std::vector<std::string> labels = labels_of(result.accuracy ? y : x);
  std::vector<std::string> known = labels_of(x);
  known.insert(known.end(), labels.begin(), labels.end());
  known.insert(known.end(), result.predictions.begin(), result.predictions.end());
  Confusion confusion{
      .classes = classes_among(std::move(known)), .counts = {}, .first = result.accuracy ? x.size() : 0};
  confusion.end = confusion.first + labels.size();
  std::map<std::string, Eigen::Index> numbers;
  for (const std::string& name : confusion.classes) {
    numbers.emplace(name, numbers.size());
  }
  confusion.counts.setZero(std::ssize(numbers), std::ssize(numbers));
  for (std::size_t path = 0; path < labels.size(); ++path) {
    if (!labels[path].empty()) {
      ++confusion.counts(numbers[labels[path]], numbers[result.predictions[confusion.first + path]]);
    }
  }
  return confusion;
}

}  // namespace sigscope
