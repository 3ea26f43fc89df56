// NVRTC compiles this too.
#pragma once

namespace sigscope::detail {

/// What a static kernel knows of two points. With sigma, these are the numbers of a formula's variables.
enum Argument { kDot, kXx, kYy, kR2 };
inline constexpr int kArguments = 4;
inline constexpr int kSigma = kArguments;

/// How many of Y's channels a formula's CUDA kernel keeps in registers.
inline constexpr int kMostHeldChannels = 4;

}  // namespace sigscope::detail
