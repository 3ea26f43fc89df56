#pragma once

#include "device/backend.hpp"
#include "solve/gram_source.hpp"

namespace sigscope::detail {

/// Equally long paths on a back end, as the features that the static kernel acts on.
struct FeatureGroup {
  const double* data = nullptr;
  /// In the layout of the features; null where it is not wanted. See `FeatureGradients`.
  double* gradient = nullptr;
  double* sigma_gradient = nullptr;
  int channels = 0;
  std::int64_t segments = 1;
  bool holds_increments = false;
  const int* own_segments = nullptr;  ///< See `FeatureRun`.

  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::int64_t features() const {
    return holds_increments ? segments : segments + 1;
  }
  /// The features that `count` segments from `first` depend on.
  [[nodiscard]] FeatureRun run(std::int64_t first, std::int64_t count, const int* path_of_pair) const {
    return {data + first,
            features(),
            features() * channels,
            path_of_pair,
            static_cast<int>(holds_increments ? count : count + 1),
            static_cast<int>(first),
            own_segments};
  }
};

/// One side of some pairs: a group, and in the back end's memory the path of it that each pair has.
struct PairSide {
  FeatureGroup group;
  const int* path_of_pair = nullptr;
};

/// The gram source of paths: forms each piece on the back end when it is needed.
class PathSource final : public GramSource {
 public:
  PathSource(Backend& backend, const StaticKernel& kernel, const PairSide& x, const PairSide& y)
      : backend_(backend), kernel_(kernel), x_(x), y_(y), gram_(backend) {}

  void prepare(const Scheme& scheme, bool refined, bool values_only) override;
  [[nodiscard]] double bytes_per_entry() const override { return fused_ ? 0 : sizeof(double); }
  void load(const BatchRange& range, Block& block) override;
  [[nodiscard]] std::optional<LiftBlock> paths_of(const BatchRange& range) const override;

  [[nodiscard]] LiftBlock lift_block(const BatchRange& range) const;
  [[nodiscard]] const FeatureGroup& x() const { return x_.group; }
  [[nodiscard]] const FeatureGroup& y() const { return y_.group; }

 private:
  [[nodiscard]] LiftBlock block_to_solve(const BatchRange& range) const;

  Backend& backend_;
  StaticKernel kernel_;
  PairSide x_;
  PairSide y_;
  Stage gram_;
  bool fused_ = false;
  bool is_float32_ = false;
};

/// Chains each piece of the gram's gradient on to the features, and adds it to their groups' gradients.
class FeatureGradientSink final : public ResultSink {
 public:
  FeatureGradientSink(Backend& backend, const PathSource& source)
      : backend_(backend), source_(source), gram_gradient_(backend) {}

  [[nodiscard]] double bytes_per_entry() const override;
  SinkView open(const BatchRange& range, bool revisit) override;
  void close(const BatchRange& range) override;
  [[nodiscard]] std::optional<FeatureGradients> feature_gradients() const override {
    return FeatureGradients{source_.x().gradient, source_.y().gradient, source_.x().sigma_gradient};
  }

 private:
  Backend& backend_;
  const PathSource& source_;
  Stage gram_gradient_;
};

}  // namespace sigscope::detail
