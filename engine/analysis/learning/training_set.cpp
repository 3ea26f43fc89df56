#include "analysis/learning/training_set.hpp"

#include <algorithm>

#include "analysis/shuffler.hpp"
#include "sigscope/permutations.hpp"

namespace sigscope::detail {
namespace {

using Eigen::Index;

template <class Value>
std::vector<Value> picked(std::span<const Value> values, const Members& members) {
  std::vector<Value> result;
  result.reserve(members.size());
  for (const int member : members) {
    result.push_back(values[static_cast<std::size_t>(member)]);
  }
  return result;
}

}  // namespace

TrainingSet TrainingSet::labelled_among(std::span<const Path> paths, std::span<const int> classes,
                                        const Eigen::MatrixXd& targets, const Viewer& viewer) {
  Members members = consecutive(0, paths.size());
  std::erase_if(members, [&](int path) { return classes[static_cast<std::size_t>(path)] < 0; });
  Originals originals(members.size());
  std::ranges::transform(members, originals.begin(), [&](std::size_t path) { return &paths[path]; });
  return {originals, viewer.seen(originals), picked(classes, members),
          picked<Stretch>(stretches_of(paths), members), targets(members, Eigen::indexing::all)};
}

TrainingSet TrainingSet::seen_by(const Viewer& viewer) const {
  return {originals, viewer.seen(originals), classes, stretches, targets};
}

TrainingSet TrainingSet::sample(std::size_t most, std::uint64_t seed) const {
  Members shuffled = consecutive(0, paths.size());
  Shuffler(seed).shuffle(shuffled);
  // Class by class, so that any evenly spaced choice is stratified.
  Members places = consecutive(0, paths.size());
  std::ranges::sort(places, {}, [&](int path) {
    return std::pair(classes[static_cast<std::size_t>(path)], shuffled[static_cast<std::size_t>(path)]);
  });
  Members members(std::min(most, places.size()));
  for (std::size_t index = 0; index < members.size(); ++index) {
    members[index] = places[index * places.size() / members.size()];
  }
  std::ranges::sort(members);
  return {picked<const Path*>(originals, members), picked<Path>(paths, members),
          picked<int>(classes, members), picked<Stretch>(stretches, members),
          targets(members, Eigen::indexing::all)};
}

double TrainingSet::median_length() const {
  std::vector<Index> lengths(paths.size());
  std::ranges::transform(paths, lengths.begin(), &Path::length);
  const auto middle = lengths.begin() + std::ssize(lengths) / 2;
  std::ranges::nth_element(lengths, middle);
  return static_cast<double>(*middle);
}

}  // namespace sigscope::detail
