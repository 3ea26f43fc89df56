#pragma once

#include "solve/solver.hpp"

namespace sigscope::detail {

/// For `for_each`: turns a matrix with no gaps by half a turn.
struct Mirror {
  const double* source;
  double* target;
  std::int64_t entries;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t index) const {
    target[index] = source[entries - 1 - index];
  }
};

/// The gram of one pair's reverses. The other source must outlive it, and leave no gaps in its pieces.
class MirroredSource final : public GramSource {
 public:
  MirroredSource(Backend& backend, GramSource& source, const Problem& problem)
      : backend_(backend),
        source_(source),
        rows_(problem.gram_rows),
        columns_(problem.gram_columns),
        gram_(backend) {}

  void prepare(const Scheme& scheme, bool refined, bool /*values_only*/) override {
    source_.prepare(scheme, refined, false);
  }
  [[nodiscard]] double bytes_per_entry() const override { return source_.bytes_per_entry() + sizeof(double); }
  void load(const BatchRange& range, Block& block) override {
    source_.load({0, 1, rows_ - range.first_row - range.rows, range.rows,
                  columns_ - range.first_column - range.columns, range.columns},
                 block);
    for_each(backend_.workers(), range.entries(),
             Mirror{block.gram.data, gram_.reserve(range).data, range.entries()});
    block.gram = gram_.contents();
  }

 private:
  Backend& backend_;
  GramSource& source_;
  std::int64_t rows_;
  std::int64_t columns_;
  Stage gram_;
};

}  // namespace sigscope::detail
