// The pairs that each function solves, and their weights in MMD and the score.
#pragma once

#include "functions.hpp"
#include "plan/executor.hpp"

namespace sigscope::python {

/// Those of MMD and the score have their weights in it.
std::vector<Pairs> pairs_of(const Call& call);

/// MMD or the scores of a call on one set a side, and of one on several. They add to any gradient that the
/// executor has.
void write_sums(detail::Executor& executor, const Call& call, std::span<const Pairs> all_pairs,
                const Numbers& values);
void write_each_sets_sums(detail::Executor& executor, const Call& call, std::span<const Pairs> all_pairs,
                          const Numbers& values);

/// What those pairs add to the gradient of the values times the cotangent, which is in the back end's memory.
void add_gradient(detail::Executor& executor, const Call& call, Pairs pairs, const double* cotangent,
                  std::int64_t count);

}  // namespace sigscope::python
