// The only source file that knows whether the build has CUDA.
#include "backend/backend.hpp"
#include "backend/cpu_backend.hpp"
#include "backend/cuda_backend.hpp"
#include "backend/fallback.hpp"
#include "ops/cuda_operators.hpp"
#include "sigscope/devices.hpp"

namespace sigscope::detail {

#ifndef SIGSCOPE_WITH_CUDA
DeviceInfo cuda::describe() {
  return {.device = Device::kCuda,
          .detail = "this build has no CUDA support; build it where nvcc is installed"};
}

bool cuda::is_worth_trying() {
  return false;
}

namespace {

[[noreturn]] void refuse_cuda() {
  throw CudaError(CudaError::kNoDevice, "CUDA is not available: " + cuda::describe().detail);
}

}  // namespace

std::unique_ptr<Backend> cuda::open(const BackendOptions&) {
  refuse_cuda();
}

std::shared_ptr<void> cuda::allocate_shared(std::size_t) {
  refuse_cuda();
}

void cuda::copy_bytes(void*, const void*, std::size_t) {
  refuse_cuda();
}

void cuda::run_stage(const ReduceStage&, const StageArguments&, void*) {
  refuse_cuda();
}
#endif

namespace {

thread_local std::optional<Warning> gpu_failure;

}  // namespace

GpuSetAside::GpuSetAside(const CudaError& cause) {
  gpu_failure = {WarningKind::kGpuFailed,
                 std::string(cause.what()) + "; the work was done on the CPU instead"};
}

GpuSetAside::~GpuSetAside() {
  gpu_failure.reset();
}

const std::optional<Warning>& GpuSetAside::warning() {
  return gpu_failure;
}

BackendOpener& stand_in_for_gpu() {
  static BackendOpener opener;
  return opener;
}

std::unique_ptr<Backend> open_backend(const BackendOptions& options) {
  // Below this a CPU core is done before the launches and copies would be.
  constexpr double kCellsWorthALaunch = 2e5;
  const BackendOpener& stand_in = stand_in_for_gpu();
  const bool on_gpu = options.device == Device::kCuda ||
                      (options.device == Device::kAuto && options.cells >= kCellsWorthALaunch &&
                       !gpu_failure && (stand_in || cuda::is_worth_trying()));
  if (!on_gpu) {
    return cpu::open(options);
  }
  return stand_in ? stand_in(options) : cuda::open(options);
}

}  // namespace sigscope::detail

std::vector<sigscope::DeviceInfo> sigscope::list_devices() {
  return {detail::cpu::describe(), detail::cuda::describe()};
}
