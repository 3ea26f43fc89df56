#include "sigscope/predictor.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <list>

#include "analysis/learning/mean_kernel.hpp"
#include "analysis/learning/probabilities.hpp"
#include "paths/channel_order.hpp"
#include "paths/naming.hpp"
#include "paths/transforms.hpp"
#include "sigscope/channels.hpp"
#include "sigscope/fields.hpp"

namespace sigscope {
namespace {

std::string channels_text(const Path& path) {
  return path.channel_names.empty()
             ? fmt::format("{} channel{}", path.channels(), path.channels() == 1 ? "" : "s")
             : fmt::format("the channel{} {}", path.channels() == 1 ? "" : "s",
                           fmt::join(path.channel_names, ", "));
}

bool has_channels_of(const Path& learnt, const Path& path) {
  const bool has_names = !learnt.channel_names.empty() && !path.channel_names.empty();
  return has_names ? path.channel_names == learnt.channel_names : path.channels() == learnt.channels();
}

/// By their names.
Path with_channels_of(const Path& learnt, Path path) {
  std::vector<Eigen::Index> order;
  for (const std::string& name : learnt.channel_names) {
    if (const auto channel = find_channel(path, name); channel && std::ranges::count(order, *channel) == 0) {
      order.push_back(*channel);
    }
  }
  if (std::ssize(order) != learnt.channels()) {
    throw Error(ErrorKind::kBadInput,
                fmt::format("the model was learnt from {}, but {} has {}", channels_text(learnt),
                            detail::mention(path), channels_text(path)));
  }
  path.points = path.points(Eigen::indexing::all, order).eval();
  path.channel_names = learnt.channel_names;
  return path;
}

/// Paths with the channels that a predictor was learnt from. Only those that have others are copied.
class PickedPaths {
 public:
  PickedPaths(const Predictor& predictor, std::span<const Path> paths) {
    const Path& learnt = predictor.landmarks.front();
    // Without names to pick them by, they must still be in one order.
    for (const Path& path :
         learnt.channel_names.empty() ? matched_.emplace(paths, std::span<const Path>()).x() : paths) {
      path.validate();
      originals_.push_back(
          has_channels_of(learnt, path) ? &path : &copies_.emplace_back(with_channels_of(learnt, path)));
      // Before averaging hides a value that has no logarithm.
      detail::validate_for(*originals_.back(), predictor.kernels.front().options.transforms);
    }
  }

  [[nodiscard]] const detail::Originals& originals() const { return originals_; }

 private:
  std::optional<detail::MatchedSets> matched_;
  std::list<Path> copies_;
  detail::Originals originals_;
};

/// As when a model of windows is given a whole series.
std::vector<std::string> notes_on_lengths(const Predictor& predictor, std::span<const Path> paths) {
  const auto [shortest, longest] = std::ranges::minmax_element(predictor.landmarks, {}, &Path::length);
  const Eigen::Index most = predictor.most_points > 0 ? predictor.most_points : INT64_MAX;
  const auto odd = std::ranges::count_if(
      paths, [most, low = shortest->length(), high = longest->length()](const Path& path) {
        const Eigen::Index length = std::min(path.length(), most);
        return 2 * length < low || length > 2 * high;
      });
  if (odd == 0) {
    return {};
  }
  return {fmt::format(
      "{} of the {} paths {} under half or over twice the length of any that the model was learnt from", odd,
      paths.size(), odd == 1 ? "is" : "are")};
}

void require_of_model(bool holds, const char* fault) {
  if (!holds) {
    throw Error(ErrorKind::kBadInput, fmt::format("the model {}", fault));
  }
}

void require_fitted(const Options& options) {
  options.validate();
  const bool has_statistics = !options.transforms.standardize || !options.transforms.mean.empty();
  require_of_model(!options.auto_scale && !options.auto_sigma && has_statistics,
                   "has a kernel that is still to be fitted");
}

void validate_landmarks(const Predictor& predictor, Aspect aspect, const PathSet& landmarks) {
  require_of_model(landmarks.size() == predictor.landmarks.size(), "has not each aspect of every landmark");
  for (const Path& landmark : landmarks) {
    landmark.validate();
    require_of_model(
        landmark.channel_names.empty() || std::ssize(landmark.channel_names) == landmark.channels(),
        "has not a name for each channel");
    require_of_model(
        landmark.channels() == detail::abridged_channels_in(aspect) * predictor.landmarks.front().channels(),
        "has landmarks with different numbers of channels");
  }
}

}  // namespace

bool Predictor::compares(Aspect aspect) const {
  return std::ranges::count(kernels, aspect, &WeightedKernel::aspect) > 0;
}

std::span<const Path> Predictor::landmarks_in(Aspect aspect) const {
  if (aspect == Aspect::kPath) {
    return landmarks;
  }
  const auto found = std::ranges::find(other_aspects, aspect, &AspectOfLandmarks::aspect);
  return found != other_aspects.end() ? std::span(found->landmarks) : std::span<const Path>();
}

const Options& Predictor::path_options() const {
  if (left_out) {
    return *left_out;
  }
  const auto best = std::ranges::find(kernels, Aspect::kPath, &WeightedKernel::aspect);
  require_of_model(best != kernels.end(), "has no kernel of the paths themselves");
  return best->options;
}

Model Predictor::best_model() const {
  return fit_model(path_options(), landmarks);
}

void Predictor::run_as(const Options& options) {
  FieldNames names;
  for (const Field& field : option_fields()) {
    if (field.group == FieldGroup::kDevice) {
      names.insert(field.name);
    }
  }
  for (WeightedKernel& kernel : kernels) {
    copy_fields(names, options, kernel.options);
  }
  if (left_out) {
    copy_fields(names, options, *left_out);
  }
}

void Predictor::validate() const {
  require_of_model(!kernels.empty() && !landmarks.empty(), "has no kernel or no landmark");
  require_of_model(most_points == 0 || most_points >= 2, "averages paths down to under 2 points");
  require_of_model(coefficients.rows() == std::ssize(landmarks) + 1 &&
                       coefficients.cols() == std::max<Eigen::Index>(std::ssize(classes), 1) &&
                       coefficients.allFinite(),
                   "has not a coefficient for each landmark and class");
  validate_landmarks(*this, Aspect::kPath, landmarks);
  for (const auto& [aspect, paths] : other_aspects) {
    validate_landmarks(*this, aspect, paths);
  }
  for (const WeightedKernel& kernel : kernels) {
    require_of_model(!landmarks_in(kernel.aspect).empty(), "has no landmarks for one of its kernels");
    require_fitted(kernel.options);
    require_of_model(kernel.weight > 0 && kernel.weight <= 1, "has a kernel whose weight is not from 0 to 1");
  }
  require_fitted(path_options());
}

std::size_t Predictions::class_of(std::size_t path) const {
  Eigen::Index place = 0;
  values.row(static_cast<Eigen::Index>(path)).maxCoeff(&place);
  return static_cast<std::size_t>(place);
}

double Predictions::confidence_of(std::size_t path) const {
  return values.row(static_cast<Eigen::Index>(path)).maxCoeff();
}

Path as_seen_by(const Predictor& predictor, const Path& path, Aspect aspect) {
  const PickedPaths picked(predictor, {&path, 1});
  const auto viewer = detail::Viewer::of(predictor, aspect);
  Path seen = viewer.seen(picked.originals()).front();
  seen.channel_names = viewer.names_in(*picked.originals().front());
  return seen;
}

Predictions predict(const Predictor& predictor, std::span<const Path> paths, const Progress& progress) {
  predictor.validate();
  const PickedPaths picked(predictor, paths);
  detail::MeanKernel kernel(predictor);
  const Eigen::MatrixXd outputs = kernel.outputs_of(picked.originals(), progress);
  return {predictor.is_classifier() ? detail::probabilities_of(outputs) : RowMatrix(outputs),
          kernel.summary(), notes_on_lengths(predictor, paths)};
}

RowMatrix similarities_under(const Predictor& predictor, std::span<const Path> x, std::span<const Path> y,
                             const Progress& progress) {
  predictor.validate();
  Predictor with_y{.kernels = predictor.kernels, .most_points = predictor.most_points};
  detail::set_landmarks(with_y, PickedPaths(predictor, y).originals());
  return detail::MeanKernel(with_y).with_landmarks(PickedPaths(predictor, x).originals(), progress);
}

Predictor with_detail_as_aspect(Predictor stored, const Options& without_detail) {
  // It held the points of the detail, which are half those of the path.
  stored.most_points = 2 * std::clamp(stored.most_points, -1, INT32_MAX / 2);
  stored.left_out = without_detail;
  for (WeightedKernel& kernel : stored.kernels) {
    kernel.aspect = Aspect::kDetail;
  }
  PathSet& with_detail = stored.other_aspects.emplace_back(AspectOfLandmarks{Aspect::kDetail}).landmarks;
  for (Path& landmark : stored.landmarks) {
    with_detail.emplace_back(landmark).channel_names.clear();
    const Eigen::Index channels = landmark.channels() / detail::abridged_channels_in(Aspect::kDetail);
    landmark.points.conservativeResize(Eigen::NoChange, channels);
    landmark.channel_names.resize(
        std::min(landmark.channel_names.size(), static_cast<std::size_t>(channels)));
  }
  return stored;
}

}  // namespace sigscope
