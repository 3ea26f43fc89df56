// Under `Device::kAuto`, work that the GPU fails at goes on on the CPU.
#pragma once

#include <optional>

#include "sigscope/summary.hpp"

namespace sigscope::detail {

/// While one exists, `Device::kAuto` means the CPU on its thread.
class GpuSetAside {
 public:
  explicit GpuSetAside(const CudaError& cause);
  GpuSetAside(const GpuSetAside&) = delete;
  GpuSetAside& operator=(const GpuSetAside&) = delete;
  ~GpuSetAside();

  /// What to tell the user, if there is one on this thread.
  static const std::optional<Warning>& warning();
};

/// Calls `work`, and again without the GPU if that fails under it. `work` must be safe to repeat. The next
/// call tries the GPU afresh, as its memory may be free by then.
template <class Work>
auto surviving_the_gpu(Device device, const Work& work) {
  try {
    return work();
  } catch (const CudaError& error) {
    if (device != Device::kAuto || GpuSetAside::warning()) {
      throw;
    }
    const GpuSetAside aside(error);
    return work();
  }
}

}  // namespace sigscope::detail
