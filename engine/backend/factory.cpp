// The only source file that knows whether the build has CUDA.
#include "backend/backend.hpp"
#include "backend/cpu_backend.hpp"
#include "backend/cuda_backend.hpp"
#include "sigscope/devices.hpp"

namespace sigscope::detail {

#ifndef SIGSCOPE_WITH_CUDA
DeviceInfo cuda::describe() {
  return {.device = Device::kCuda,
          .detail = "this build has no CUDA support; build it where nvcc is installed"};
}

std::unique_ptr<Backend> cuda::open(const BackendOptions& /*options*/) {
  throw CudaError(CudaError::kNoDevice, "CUDA is not available: " + describe().detail);
}
#endif

std::unique_ptr<Backend> open_backend(const BackendOptions& options) {
  // Below this a CPU core is done before the launches and copies would be.
  constexpr double kCellsWorthALaunch = 2e5;
  const bool on_gpu =
      options.device == Device::kCuda ||
      (options.device == Device::kAuto && options.cells >= kCellsWorthALaunch && cuda::describe().available);
  return on_gpu ? cuda::open(options) : cpu::open(options);
}

}  // namespace sigscope::detail

std::vector<sigscope::DeviceInfo> sigscope::list_devices() {
  return {detail::cpu::describe(), detail::cuda::describe()};
}
