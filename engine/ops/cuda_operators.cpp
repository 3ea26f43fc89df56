#include "ops/cuda_operators.hpp"

#include "backend/cuda_check.hpp"
#include "backend/cuda_compiler.hpp"
#include "backend/cuda_queue.hpp"
#include "ops/reduce/stage.hpp"
#include "pde/block.hpp"

namespace sigscope::detail::cuda {

std::shared_ptr<void> allocate_shared(std::size_t bytes) {
  return {current_gpu().allocate(std::max<std::size_t>(bytes, 1), nullptr),
          [](void* memory) { cudaFreeAsync(memory, nullptr); }};
}

void copy_bytes(void* target, const void* source, std::size_t bytes) {
  check(cudaMemcpy(target, source, bytes, cudaMemcpyDefault), "copy memory");
}

void run_stage(const ReduceStage& stage, const StageArguments& arguments, void* stream) {
  const StageLayout& layout = stage.layout;
  const std::int64_t per_block = layout.is_map() ? kStageThreads * kMappedPerThread : layout.width();
  const dim3 blocks(static_cast<unsigned>(divide_up(layout.kept.size, per_block)),
                    static_cast<unsigned>(layout.parts));
  launch_source(stage.cuda_source, {blocks, kStageThreads, static_cast<cudaStream_t>(stream)}, &arguments);
}

}  // namespace sigscope::detail::cuda
