// What `classify` and `regress` learn: kernel ridge regression on an average of signature kernels.
#pragma once

#include <Eigen/Core>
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

struct WeightedKernel {
  Options options{};  ///< With the training set's statistics, and nothing left to fit.
  double weight = 1;
  /// Its own mean squared error on held-out paths: of the one-hot labels, or of the standardised target.
  double validation_error = 0;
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
  /// Set if the kernels and landmarks have channels of detail after the paths' own: the best kernel that was
  /// found without those.
  std::optional<Options> without_detail{};

  [[nodiscard]] bool empty() const { return kernels.empty(); }
  [[nodiscard]] bool is_classifier() const { return !classes.empty(); }
  [[nodiscard]] bool has_detail() const { return without_detail.has_value(); }
  /// The best kernel that takes paths with their own channels, as the other analyses do.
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

/// The path as the predictor's kernels take it: its channels picked, averaged down, and with any detail.
Path as_seen_by(const Predictor& predictor, const Path& path);

/// Of the model file, which docs/formats.md describes.
inline constexpr int kModelVersion = 2;
inline constexpr const char* kModelSuffix = ".sigmodel";

std::string model_text(const Predictor& predictor);
/// These throw an `Error` that names the source and the cause.
Predictor parse_model(std::string_view text, const std::string& source);
Predictor read_model(const std::filesystem::path& file);

}  // namespace sigscope
