#pragma once

namespace sigscope::detail::cuda {

inline constexpr int kWarpLanes = 32;
inline constexpr unsigned kAllLanes = 0xffffffffU;

}  // namespace sigscope::detail::cuda
