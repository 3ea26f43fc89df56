#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace sigscope::test {

/// A copy of some doubles, on the GPU or in host memory.
class DeviceArray {
 public:
  DeviceArray(const std::vector<double>& values, bool on_gpu);

  [[nodiscard]] double* data() const { return memory_.get(); }
  [[nodiscard]] std::vector<double> values() const;

 private:
  std::size_t size_;
  bool on_gpu_;
  std::shared_ptr<double> memory_;
};

/// Taken until the result is dropped.
std::vector<std::shared_ptr<double>> all_free_gpu_memory();

}  // namespace sigscope::test
