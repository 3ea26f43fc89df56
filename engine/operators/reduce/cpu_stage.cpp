// The CPU takes a block of values where a GPU has a block of threads, and so adds in the same order.
#include <tbb/parallel_for.h>

#include "base/integers.hpp"
#include "formula/evaluator.hpp"
#include "operators/reduce/stage.hpp"

namespace sigscope::detail::cpu {
namespace {

static_assert(kStageThreads == Evaluator::kBlock);

/// Values lie lane by lane, and within a lane result by result.
class BlockReducer {
 public:
  BlockReducer(const ReduceStage& stage, const StageArguments& arguments)
      : stage_(stage), arguments_(arguments), layout_(stage.layout), step_(stage.step), merge_(stage.merge) {
    for (int weight = 0; weight < kStageLimit; ++weight) {
      step_.set(kFirstWeight + weight, arguments.weights[weight]);
      merge_.set(kFirstWeight + weight, arguments.weights[weight]);
    }
  }

  void run(std::int64_t first_result, std::int64_t part) {
    start(first_result);
    const std::int64_t end = std::min((part + 1) * layout_.part_size, layout_.reduced.size);
    for (std::int64_t entry = part * layout_.part_size; entry < end; entry += layout_.lanes) {
      const auto lanes = static_cast<int>(std::min<std::int64_t>(layout_.lanes, end - entry));
      for (int input = 0; input < std::ssize(stage_.inputs); ++input) {
        gather(input, entry, lanes);
      }
      update_totals(step_, lanes * width_);
    }
    for (int half = layout_.lanes / 2; half > 0; half /= 2) {
      for (int output = 0; output < outputs(); ++output) {
        copy_into(merge_, kFirstInput + output, totals_[output] + half * width_, half * width_);
      }
      update_totals(merge_, half * width_);
    }
    for (int output = 0; output < outputs(); ++output) {
      for (int place = 0; place < width_; ++place) {
        arguments_.store(output, stage_.outputs[static_cast<std::size_t>(output)],
                         part * layout_.kept.size + first_result + place, totals_[output][place]);
      }
    }
  }

 private:
  [[nodiscard]] int outputs() const { return static_cast<int>(stage_.outputs.size()); }

  void start(std::int64_t first_result) {
    width_ = static_cast<int>(std::min<std::int64_t>(layout_.width(), layout_.kept.size - first_result));
    for (int input = 0; input < std::ssize(stage_.inputs); ++input) {
      for (int place = 0; place < width_; ++place) {
        offsets_[input][place] = layout_.kept.offset_of(input, first_result + place, layout_.kept.rank);
      }
    }
    for (int output = 0; output < outputs(); ++output) {
      std::fill_n(totals_[output], kStageThreads, arguments_.initial[output]);
    }
  }

  void gather(int input, std::int64_t first_entry, int lanes) {
    double* values = step_.input(kFirstInput + input);
    visit_type(stage_.inputs[static_cast<std::size_t>(input)], [&]<class Value>(Value) {
      for (int lane = 0; lane < lanes && values != nullptr; ++lane) {
        const Value* source = static_cast<const Value*>(arguments_.inputs[input]) +
                              layout_.reduced.offset_of(input, first_entry + lane, layout_.reduced.rank);
        for (int place = 0; place < width_; ++place) {
          values[lane * width_ + place] = static_cast<double>(source[offsets_[input][place]]);
        }
      }
    });
  }

  static void copy_into(Evaluator& evaluator, int variable, const double* values, int count) {
    if (double* target = evaluator.input(variable)) {
      std::copy_n(values, count, target);
    }
  }

  void update_totals(Evaluator& evaluator, int count) {
    for (int output = 0; output < outputs(); ++output) {
      copy_into(evaluator, kFirstTotal + output, totals_[output], count);
    }
    evaluator.run(count);
    for (int output = 0; output < outputs(); ++output) {
      std::copy_n(evaluator.result(static_cast<std::size_t>(output)), count, totals_[output]);
    }
  }

  const ReduceStage& stage_;
  const StageArguments& arguments_;
  const StageLayout& layout_;
  Evaluator step_;
  Evaluator merge_;
  int width_ = 0;
  std::int64_t offsets_[kStageLimit][kStageThreads] = {};
  double totals_[kStageLimit][kStageThreads] = {};
};

}  // namespace

void run_stage(const ReduceStage& stage, const StageArguments& arguments) {
  constexpr std::int64_t kEntriesPerTask = 1 << 16;
  const StageLayout& layout = stage.layout;
  const auto blocks = divide_up<std::int64_t>(layout.kept.size, layout.width());
  const auto grain = static_cast<std::size_t>(divide_up(kEntriesPerTask, layout.width() * layout.part_size));
  tbb::parallel_for(tbb::blocked_range<std::int64_t>(0, blocks * layout.parts, grain),
                    [&](const auto& tasks) {
                      BlockReducer reducer(stage, arguments);
                      for (std::int64_t task = tasks.begin(); task < tasks.end(); ++task) {
                        reducer.run(task % blocks * layout.width(), task / blocks);
                      }
                    });
}

}  // namespace sigscope::detail::cpu
