#include "analysis/validation.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>

#include "analysis/shuffler.hpp"
#include "base/cpu_threads.hpp"
#include "sigscope/two_sample.hpp"

namespace sigscope::detail {
namespace {

constexpr std::size_t kFolds = 5;

/// Judges every `kFolds`th path of `order` by a machine that has learnt the others.
void judge_fold(const KernelRows& gram, std::span<const int> classes, std::span<const int> order,
                std::size_t fold, double cost, std::span<Verdict> verdicts) {
  std::vector<int> training;
  for (std::size_t place = 0; place < order.size(); ++place) {
    if (place % kFolds != fold) {
      training.push_back(order[place]);
    }
  }
  const Machine machine(gram, classes, training, cost);
  for (std::size_t place = fold; place < order.size(); place += kFolds) {
    const auto path = static_cast<std::size_t>(order[place]);
    verdicts[path] = machine.judge(gram.row(order[place]), classes[path]);
  }
}

Validation tally(std::span<const Verdict> verdicts, std::span<const int> classes) {
  Validation validation;
  for (std::size_t index = 0; index < verdicts.size(); ++index) {
    if (index < classes.size()) {
      validation.predicted.push_back(verdicts[index].predicted);
    }
    validation.right += verdicts[index].predicted == classes[index % classes.size()] ? 1 : 0;
    validation.margin += std::clamp(verdicts[index].margin, -1.0, 1.0);
  }
  return validation;
}

}  // namespace

std::vector<int> shuffled_by_class(std::span<const int> classes, std::uint64_t seed) {
  std::vector<int> order = consecutive(0, classes.size());
  Shuffler(seed).shuffle(order);
  std::map<int, std::vector<int>> by_class;
  for (const int path : order) {
    by_class[classes[static_cast<std::size_t>(path)]].push_back(path);
  }
  order.clear();
  for (const auto& [number, paths] : by_class) {
    order.insert(order.end(), paths.begin(), paths.end());
  }
  return order;
}

std::vector<Validation> cross_validate(const KernelRows& gram, std::span<const int> classes,
                                       std::span<const double> costs, const ValidationPlan& plan,
                                       const Progress& progress) {
  const auto rounds = static_cast<std::size_t>(plan.rounds);
  std::vector<std::vector<Verdict>> verdicts(costs.size(), std::vector<Verdict>(rounds * classes.size()));
  for (std::size_t round = 0; round < rounds; ++round) {
    throw_if_cancelled(progress, static_cast<double>(round) / plan.rounds);
    const std::vector<int> order = shuffled_by_class(classes, plan.seed + round);
    cpu::run_on(plan.threads, [&] {
      tbb::parallel_for(std::size_t{0}, kFolds * costs.size(), [&](std::size_t task) {
        judge_fold(gram, classes, order, task % kFolds, costs[task / kFolds],
                   std::span(verdicts[task / kFolds]).subspan(round * classes.size(), classes.size()));
      });
    });
  }
  std::vector<Validation> validations(costs.size());
  std::ranges::transform(verdicts, validations.begin(), [&](const auto& all) { return tally(all, classes); });
  return validations;
}

}  // namespace sigscope::detail
