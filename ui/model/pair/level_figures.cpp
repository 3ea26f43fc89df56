#include "ui/model/pair/level_figures.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sigscope::ui {
namespace {

void add_terms(const Path& x, const Path& y, LevelFigures& figures) {
  const ByRole<std::vector<Eigen::VectorXd>> signatures{signature_of(x, 2), signature_of(y, 2)};
  const Eigen::Index channels = x.channels();
  const auto name_of = [&](Eigen::Index channel) { return QString::fromStdString(x.channel_name(channel)); };
  for (Eigen::Index first = 0; first < channels; ++first) {
    figures.displacements.push_back({name_of(first), {signatures.x[1][first], signatures.y[1][first]}});
    for (Eigen::Index second = first + 1; second < channels; ++second) {
      const auto area_in = [&](const Eigen::VectorXd& term) {
        return (term[first * channels + second] - term[second * channels + first]) / 2;
      };
      figures.areas.push_back({name_of(first) + ", " + name_of(second),
                               {area_in(signatures.x[2]), area_in(signatures.y[2])},
                               {static_cast<int>(first), static_cast<int>(second)}});
    }
  }
  for (std::vector<SignatureTerm>* terms : {&figures.displacements, &figures.areas}) {
    std::ranges::sort(*terms, std::greater(),
                      [](const SignatureTerm& term) { return std::hypot(term.values.x, term.values.y); });
  }
}

int highest_shown(const Frame& frame) {
  constexpr Eigen::Index kLongPath = 1000;
  // The time grows as the cube of the level.
  const int usual =
      std::max(frame.transformed.x->length(), frame.transformed.y->length()) > kLongPath ? 4 : 6;
  // One more takes the column of the rest.
  const int cut = frame.model.options.levels.highest.value_or(kMaxLevel);
  return cut <= usual + 1 ? cut : usual;
}

std::vector<Level> levels_of(const Frame& frame, Role first, Role second, const Progress& progress) {
  const DocumentState& state = frame.request.state;
  const Levels& kind = frame.model.options.levels;
  const LevelsRequest request{highest_shown(frame), kind.discrete, kind.accumulate};
  return solve_levels(state.path(first), state.path(second), frame.model, request, progress).levels;
}

/// As a normalised kernel counts them: a level that vanishes for one path is 0, and for both is 1.
std::vector<double> counted_similarities(const Frame& frame, const std::vector<Level>& levels,
                                         const Progress& progress) {
  ByRole<std::vector<Level>> own;
  if (std::ranges::any_of(levels, [](const Level& level) { return !level.similarity; })) {
    own = {levels_of(frame, Role::kX, Role::kX, progress), levels_of(frame, Role::kY, Role::kY, progress)};
  }
  std::vector<double> similarities;
  for (std::size_t index = 0; index < levels.size(); ++index) {
    const bool both_vanish = !own.x.empty() && !own.x[index].similarity && !own.y[index].similarity;
    similarities.push_back(levels[index].similarity.value_or(both_vanish ? 1 : 0));
  }
  return similarities;
}

std::vector<double> parts_of(const Frame& frame, const std::vector<Level>& levels, const Progress& progress) {
  const Levels& options = frame.model.options.levels;
  std::vector<double> parts(levels.size());
  double total_weight = 1;
  if (options.normalize) {
    parts = counted_similarities(frame, levels, progress);
    parts.front() = total_weight = 0;
    for (int level = 1; level <= options.highest.value_or(0); ++level) {
      total_weight += options.weight(level);
    }
  } else {
    std::ranges::transform(levels, parts.begin(), &Level::kernel);
  }
  for (int level = 0; double& part : parts) {
    part *= options.weight(level++) / total_weight;
  }
  return parts;
}

}  // namespace

LevelFigures level_figures(const Frame& frame, const Progress& progress) {
  constexpr Eigen::Index kMostChannels = 100;
  LevelFigures figures{levels_of(frame, Role::kX, Role::kY, progress)};
  figures.parts = parts_of(frame, figures.levels, progress);
  if (frame.model.options.levels.highest != highest_shown(frame)) {
    figures.rest = frame.result->kernel - std::accumulate(figures.parts.begin(), figures.parts.end(), 0.0);
  }
  if (frame.model.options.has_plain_signatures() && frame.transformed.x->channels() <= kMostChannels) {
    add_terms(*frame.transformed.x, *frame.transformed.y, figures);
  }
  return figures;
}

}  // namespace sigscope::ui
