#pragma once

#include <memory>

#include "device/backend.hpp"
#include "sigscope/devices.hpp"

namespace sigscope::detail::cpu {

std::unique_ptr<Backend> open(const BackendOptions& options);
DeviceInfo describe();

}  // namespace sigscope::detail::cpu
