// What `classify` and `regress` learn: kernel ridge regression on an average of signature kernels.
#pragma once

#include <Eigen/Core>
#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sigscope/grid.hpp"
#include "sigscope/model.hpp"
#include "sigscope/path.hpp"
#include "sigscope/summary.hpp"

namespace sigscope {

/// What a kernel compares of the paths. docs/learning.md defines each.
enum class Aspect { kPath, kDetail, kSpectrum, kCoarseShapes, kMediumShapes, kFineShapes };
inline constexpr std::array kAspects{Aspect::kPath,         Aspect::kDetail,       Aspect::kSpectrum,
                                     Aspect::kCoarseShapes, Aspect::kMediumShapes, Aspect::kFineShapes};
std::string_view name_of(Aspect aspect);

struct WeightedKernel {
  Options options{};  ///< With the training set's statistics, and nothing left to fit.
  double weight = 1;
  /// Its own mean squared error on held-out paths: of the one-hot labels, or of the standardised target.
  double validation_error = 0;
  Aspect aspect = Aspect::kPath;
};

/// What one aspect needs of each landmark.
struct AspectOfLandmarks {
  Aspect aspect = Aspect::kDetail;
  PathSet landmarks{};
};

/// Self-contained: it needs nothing of the training set.
struct Predictor {
  std::vector<WeightedKernel> kernels{};  ///< The best first. The weights add up to 1.
  int most_points = 0;                    ///< A longer path is averaged down to this; 0 for no limit.
  double cost = 1;                        ///< The inverse of the ridge.
  std::vector<std::string> classes{};     ///< Empty for a regression.
  PathSet landmarks{};                    ///< The training paths, or a sample of a large set; averaged down.
  /// A row per landmark, and a last for the intercept. The columns give each class's logit, or the target.
  Eigen::MatrixXd coefficients{};
  std::vector<AspectOfLandmarks> other_aspects{};  ///< For those that the kernels have, beside the path.
  /// Set if no kernel is of the path itself: the best such one, which had too little weight.
  std::optional<Options> left_out{};

  [[nodiscard]] bool empty() const { return kernels.empty(); }
  [[nodiscard]] bool is_classifier() const { return !classes.empty(); }
  [[nodiscard]] bool compares(Aspect aspect) const;
  [[nodiscard]] std::span<const Path> landmarks_in(Aspect aspect) const;
  /// The best kernel that takes the paths themselves, as the other analyses do.
  [[nodiscard]] const Options& path_options() const;
  [[nodiscard]] Model best_model() const;
  /// Has all kernels solved on the device, threads and workspace of `options`.
  void run_as(const Options& options);
  /// Throws `Error` unless the parts fit together.
  void validate() const;
};

struct Predictions {
  RowMatrix values;  ///< A row per path: each class's probability, or the one predicted number.
  Summary summary{};
  std::vector<std::string> notes{};  ///< On paths that are unlike those learnt from.

  /// The place of the likeliest among the classes.
  [[nodiscard]] std::size_t class_of(std::size_t path) const;
  [[nodiscard]] double confidence_of(std::size_t path) const;
};

/// Channels that have names are picked by them. Throws `Error` if the paths lack those that were learnt from.
Predictions predict(const Predictor& predictor, std::span<const Path> paths, const Progress& progress = {});

/// The predictor's own kernel, with a row per path of `x` and a column per path of `y`.
RowMatrix similarities_under(const Predictor& predictor, std::span<const Path> x, std::span<const Path> y,
                             const Progress& progress = {});

/// The path as the predictor's kernels of that aspect take it.
Path as_seen_by(const Predictor& predictor, const Path& path, Aspect aspect);

/// For a predictor that was stored before kernels had aspects, with channels of detail in its landmarks. It
/// came with the best kernel without those.
Predictor with_detail_as_aspect(Predictor stored, const Options& without_detail);

/// Of the model file, which docs/formats.md describes.
inline constexpr int kModelVersion = 3;
inline constexpr const char* kModelSuffix = ".sigmodel";

std::string model_text(const Predictor& predictor);
/// These throw an `Error` that names the source and the cause.
Predictor parse_model(std::string_view text, const std::string& source);
Predictor read_model(const std::filesystem::path& file);

}  // namespace sigscope
