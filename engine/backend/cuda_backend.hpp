#pragma once

#include <memory>

#include "backend/backend.hpp"
#include "sigscope/devices.hpp"

namespace sigscope::detail::cuda {

std::unique_ptr<Backend> open(const BackendOptions& options);
DeviceInfo describe();
/// Also if the GPU is there but out of order, which the user should hear of.
bool is_worth_trying();

}  // namespace sigscope::detail::cuda
