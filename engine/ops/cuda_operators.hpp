// What the operators ask of a GPU. In a build without CUDA each function throws `CudaError`.
#pragma once

#include <cstddef>
#include <memory>

namespace sigscope::detail {

struct ReduceStage;
struct StageArguments;

namespace cuda {

std::shared_ptr<void> allocate_shared(std::size_t bytes);
/// Between any two of host and device memory.
void copy_bytes(void* target, const void* source, std::size_t bytes);
void run_stage(const ReduceStage& stage, const StageArguments& arguments, void* stream);

}  // namespace cuda
}  // namespace sigscope::detail
