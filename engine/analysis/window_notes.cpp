// What a test or a score of windows must be read with.
#include <fmt/format.h>

#include <utility>

#include "analysis/blocks.hpp"
#include "analysis/stretches.hpp"
#include "sigscope/two_sample.hpp"

namespace sigscope {
namespace {

bool sees_level(const Options& options) {
  return !options.transforms.rebase && !options.transforms.increments &&
         (options.transforms.basepoint || !options.has_plain_signatures());
}

}  // namespace

std::vector<std::string> notes_on_test(std::span<const Path> x, std::span<const Path> y,
                                       const Options& options) {
  std::vector<std::string> notes;
  if (sees_level(options) && (level_wanders(x) || level_wanders(y))) {
    notes.emplace_back(
        "the kernel sees the windows' level, which wanders, so the p-value is too small; rebase them");
  }
  if (const detail::Blocks blocks = detail::blocks_of(x, y); blocks.size > 1) {
    notes.push_back(
        fmt::format("the windows overlap, so the test is of {} and {} separate blocks of {} windows",
                    blocks.in_x, blocks.in_y, blocks.size));
  } else if (std::cmp_less(blocks.count(), x.size() + y.size())) {
    notes.push_back(fmt::format("the windows overlap, so the test is of {} and {} paths that do not",
                                blocks.in_x, blocks.in_y));
  }
  if (const std::size_t shared = detail::count_shared_windows(x, y); shared > 0) {
    notes.push_back(fmt::format(
        "the second set shares points with the first in {} of its windows, which hides differences", shared));
  }
  return notes;
}

std::vector<std::string> notes_on_score(std::span<const Path> samples, std::span<const Path> observed) {
  if (const std::size_t shared = detail::count_shared_windows(samples, observed); shared > 0) {
    return {fmt::format("the samples share points with {} of the observed windows, whose scores are too good",
                        shared)};
  }
  return {};
}

}  // namespace sigscope
