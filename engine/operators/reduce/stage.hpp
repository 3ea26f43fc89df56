#pragma once

#include <string>

#include "formula/program.hpp"
#include "operators/reduce/stage_arguments.hpp"
#include "sigscope/tensor.hpp"

namespace sigscope::detail {

struct ReduceStage {
  StageLayout layout;
  std::vector<ElementType> inputs;
  std::vector<ElementType> outputs;
  Program step;   ///< The new totals, from the old ones and an entry of each input.
  Program merge;  ///< The same, with other totals in place of the inputs.
  std::string cuda_source{};
};

/// Throws `Error` unless the inputs broadcast together, and the output to them. Without `splits` there is one
/// part.
StageLayout layout_of(const std::vector<TensorSpec>& inputs, const TensorSpec& output, bool splits);

std::string cuda_source_of(const ReduceStage& stage);

namespace cpu {
void run_stage(const ReduceStage& stage, const StageArguments& arguments);
}

namespace cuda {
/// Throws `CudaError` in a build without CUDA.
void run_stage(const ReduceStage& stage, const StageArguments& arguments, void* stream);
}  // namespace cuda

}  // namespace sigscope::detail
