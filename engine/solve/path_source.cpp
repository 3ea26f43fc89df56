#include "solve/path_source.hpp"

namespace sigscope::detail {

LiftBlock PathSource::lift_block(const BatchRange& range) const {
  return {kernel_, x().channels, static_cast<int>(range.pairs),
          x().run(range.first_row, range.rows, x_.path_of_pair + range.first_pair),
          y().run(range.first_column, range.columns, y_.path_of_pair + range.first_pair)};
}

void PathSource::prepare(const Scheme& scheme, bool refined, bool values_only) {
  // That costs a kernel about as much as its own rounding. The planner's estimates leave no room for it.
  is_float32_ = (kernel_.kind == StaticKernelKind::kLinear || kernel_.kind == StaticKernelKind::kRbf) &&
                scheme.precision == Precision::kFloat32 && scheme.degree == 0 && scheme.levels == 0;
  fused_ = values_only && scheme.levels == 0 && backend_.fuses(kernel_, x().channels, scheme, refined);
}

std::optional<LiftBlock> PathSource::paths_of(const BatchRange& range) const {
  return block_to_solve(range);
}

LiftBlock PathSource::block_to_solve(const BatchRange& range) const {
  LiftBlock block = lift_block(range);
  block.is_float32 = is_float32_;
  return block;
}

void PathSource::load(const BatchRange& range, Block& block) {
  block.paths = block_to_solve(range);
  if (fused_) {
    return;
  }
  backend_.begin_phase(Phase::kGram);
  backend_.fill_gram(block.paths, gram_.reserve(range));
  block.gram = gram_.contents();
}

/// The gram's gradient, the chain rule's weights, and a pair's sums for one side.
double FeatureGradientSink::bytes_per_entry() const {
  const FeatureGroup& x = source_.x();
  const auto shorter = static_cast<double>(std::min(x.segments, source_.y().segments));
  return sizeof(double) * (2 + (backend_.workers().on_gpu ? x.channels / shorter : 0));
}

// The chain rule is linear, so each block's share of an entry can go through it alone.
SinkView FeatureGradientSink::open(const BatchRange& range, bool /*revisit*/) {
  return {gram_gradient_.reserve(range), false};
}

void FeatureGradientSink::close(const BatchRange& range) {
  const auto from = [](double* gradient, std::int64_t first) {
    return gradient != nullptr ? gradient + first : nullptr;
  };
  backend_.begin_phase(Phase::kBackward);
  backend_.chain_rule(source_.lift_block(range), gram_gradient_.contents(),
                      {from(source_.x().gradient, range.first_row),
                       from(source_.y().gradient, range.first_column), source_.x().sigma_gradient});
}

}  // namespace sigscope::detail
