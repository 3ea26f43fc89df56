#include "base/integers.hpp"
#include "operators/reduce/stage.hpp"

#ifdef SIGSCOPE_WITH_CUDA
#include "cuda/cuda_compiler.hpp"
#endif

namespace sigscope::detail::cuda {

#ifdef SIGSCOPE_WITH_CUDA
void run_stage(const ReduceStage& stage, const StageArguments& arguments, void* stream) {
  const StageLayout& layout = stage.layout;
  const std::int64_t per_block = layout.is_map() ? kStageThreads * kMappedPerThread : layout.width();
  const dim3 blocks(static_cast<unsigned>(divide_up(layout.kept.size, per_block)),
                    static_cast<unsigned>(layout.parts));
  launch_source(stage.cuda_source, {blocks, kStageThreads, static_cast<cudaStream_t>(stream)}, &arguments);
}
#else
void run_stage(const ReduceStage&, const StageArguments&, void*) {
  throw CudaError(CudaError::kNoDevice, "this build has no CUDA support");
}
#endif

}  // namespace sigscope::detail::cuda
