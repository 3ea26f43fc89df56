#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

#include "device/backend.hpp"
#include "solve/gram_source.hpp"

namespace sigscope::detail {

/// Transformed paths on a back end, as the features that the static kernel acts on. Each is padded to the
/// longest, and to two points at least, by repeating its last point, which changes no kernel.
class FeatureSet {
 public:
  FeatureSet(Backend& backend, const StaticKernel& kernel, std::span<const Eigen::MatrixXd* const> paths);

  [[nodiscard]] int channels() const { return static_cast<int>(channels_); }
  [[nodiscard]] std::int64_t segments() const { return segments_; }
  [[nodiscard]] std::int64_t entries() const { return std::ssize(lengths_) * channels_ * features(); }
  /// The features that `count` segments from `first` depend on.
  [[nodiscard]] FeatureRun run(std::int64_t first, std::int64_t count, const int* path_of_pair) const;
  /// From a gradient in the layout of the features, in host memory, to one per path with respect to its
  /// points.
  [[nodiscard]] std::vector<Eigen::MatrixXd> point_gradients(const double* feature_gradients) const;

 private:
  [[nodiscard]] std::int64_t features() const { return holds_increments_ ? segments_ : segments_ + 1; }

  bool holds_increments_;
  std::int64_t channels_;
  std::int64_t segments_ = 1;
  std::vector<Eigen::Index> lengths_;
  Buffer<double> data_;
};

/// Which path of each set every pair is made of.
struct PairList {
  std::vector<int> x;
  std::vector<int> y;
};

/// The gram source of paths: forms each piece on the back end when it is needed.
class PathSource final : public GramSource {
 public:
  /// The sets may be the same, and must outlive the source.
  PathSource(Backend& backend, const StaticKernel& kernel, const FeatureSet& x, const FeatureSet& y,
             const PairList& pairs);

  void expect_values_only(const Scheme& scheme, bool refined) override;
  [[nodiscard]] double bytes_per_entry() const override { return fused_ ? 0 : sizeof(double); }
  void load(const BatchRange& range, Block& block) override;

  [[nodiscard]] LiftBlock lift_block(const BatchRange& range) const;
  [[nodiscard]] const FeatureSet& x() const { return x_; }
  [[nodiscard]] const FeatureSet& y() const { return y_; }

 private:
  Backend& backend_;
  StaticKernel kernel_;
  const FeatureSet& x_;
  const FeatureSet& y_;
  Buffer<int> x_of_pair_;
  Buffer<int> y_of_pair_;
  Stage gram_;
  bool fused_ = false;
};

/// Chains each piece of the gram's gradient on to the paths, on the back end, and adds up the results.
class PointGradientSink final : public ResultSink {
 public:
  struct Gradients {
    std::vector<Eigen::MatrixXd> x;
    std::vector<Eigen::MatrixXd> y;
  };

  PointGradientSink(Backend& backend, const PathSource& source);

  [[nodiscard]] double bytes_per_entry() const override { return 2 * sizeof(double); }
  SinkView open(const BatchRange& range, bool revisit) override;
  void close(const BatchRange& range) override;
  Gradients download();

 private:
  Backend& backend_;
  const PathSource& source_;
  Stage gram_gradient_;
  Buffer<double> sums_;  ///< X's features, then Y's.
};

}  // namespace sigscope::detail
