#include "solve/path_source.hpp"

#include <algorithm>

namespace sigscope::detail {

using Eigen::Index;
using Eigen::MatrixXd;

FeatureSet::FeatureSet(Backend& backend, const StaticKernel& kernel, std::span<const MatrixXd* const> paths)
    : holds_increments_(kernel.kind == StaticKernelKind::kLinear), channels_(paths.front()->cols()) {
  for (const MatrixXd* path : paths) {
    lengths_.push_back(path->rows());
    segments_ = std::max<std::int64_t>(segments_, path->rows() - 1);
  }
  MatrixXd packed(features(), std::ssize(paths) * channels_);
  for (Index index = 0; index < std::ssize(paths); ++index) {
    const MatrixXd& points = *paths[static_cast<std::size_t>(index)];
    auto target = packed.middleCols(index * channels_, channels_);
    const Index steps = points.rows() - 1;
    if (holds_increments_) {
      target.topRows(steps) = points.bottomRows(steps) - points.topRows(steps);
      target.bottomRows(features() - steps).setZero();
    } else {
      target.topRows(steps) = points.topRows(steps);
      target.bottomRows(features() - steps).rowwise() = points.row(steps);
    }
  }
  backend.begin_phase(Phase::kTransfer);
  data_ = backend.upload(packed.data(), packed.size());
}

FeatureRun FeatureSet::run(std::int64_t first, std::int64_t count, const int* path_of_pair) const {
  return {data_.get() + first, features(), features() * channels_, path_of_pair,
          static_cast<int>(holds_increments_ ? count : count + 1)};
}

std::vector<MatrixXd> FeatureSet::point_gradients(const double* feature_gradients) const {
  std::vector<MatrixXd> gradients;
  for (const Index length : lengths_) {
    const Eigen::Map<const MatrixXd> source(feature_gradients, features(), channels_);
    const Index steps = length - 1;
    MatrixXd& gradient = gradients.emplace_back(MatrixXd::Zero(length, channels_));
    if (holds_increments_) {
      gradient.bottomRows(steps) += source.topRows(steps);
      gradient.topRows(steps) -= source.topRows(steps);
    } else {
      gradient.topRows(steps) = source.topRows(steps);
      gradient.row(steps) = source.bottomRows(features() - steps).colwise().sum();
    }
    feature_gradients += source.size();
  }
  return gradients;
}

PathSource::PathSource(Backend& backend, const StaticKernel& kernel, const FeatureSet& x, const FeatureSet& y,
                       const PairList& pairs)
    : backend_(backend), kernel_(kernel), x_(x), y_(y), gram_(backend) {
  backend.begin_phase(Phase::kTransfer);
  x_of_pair_ = backend.upload(pairs.x.data(), std::ssize(pairs.x));
  y_of_pair_ = backend.upload(pairs.y.data(), std::ssize(pairs.y));
}

LiftBlock PathSource::lift_block(const BatchRange& range) const {
  return {kernel_, x_.channels(), static_cast<int>(range.pairs),
          x_.run(range.first_row, range.rows, x_of_pair_.get() + range.first_pair),
          y_.run(range.first_column, range.columns, y_of_pair_.get() + range.first_pair)};
}

void PathSource::expect_values_only(const Scheme& scheme, bool refined) {
  fused_ = backend_.fuses(kernel_, x_.channels(), scheme, refined);
}

void PathSource::load(const BatchRange& range, Block& block) {
  if (fused_) {
    block.paths = lift_block(range);
    return;
  }
  backend_.begin_phase(Phase::kGram);
  backend_.fill_gram(lift_block(range), gram_.reserve(range));
  block.gram = gram_.contents();
}

PointGradientSink::PointGradientSink(Backend& backend, const PathSource& source)
    : backend_(backend),
      source_(source),
      gram_gradient_(backend),
      sums_(backend.allocate<double>(source.x().entries() + source.y().entries())) {
  backend.begin_phase(Phase::kBackward);
  backend.fill(sums_.get(), 0, source.x().entries() + source.y().entries());
}

// The chain rule is linear, so each block's share of an entry can go through it alone.
SinkView PointGradientSink::open(const BatchRange& range, bool /*revisit*/) {
  return {gram_gradient_.reserve(range), false};
}

void PointGradientSink::close(const BatchRange& range) {
  backend_.begin_phase(Phase::kBackward);
  backend_.chain_rule(
      source_.lift_block(range), gram_gradient_.contents(),
      {sums_.get() + range.first_row, sums_.get() + source_.x().entries() + range.first_column});
}

PointGradientSink::Gradients PointGradientSink::download() {
  Eigen::VectorXd sums(source_.x().entries() + source_.y().entries());
  backend_.begin_phase(Phase::kTransfer);
  backend_.copy(sums.data(), sums_.get(), sums.size());
  backend_.wait();
  return {source_.x().point_gradients(sums.data()),
          source_.y().point_gradients(sums.data() + source_.x().entries())};
}

}  // namespace sigscope::detail
