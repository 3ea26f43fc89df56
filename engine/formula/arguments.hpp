// NVRTC compiles this too.
#pragma once

namespace sigscope::detail {

/// What a static kernel knows of two points, and then sigma. These are the numbers of a formula's variables.
enum Argument { kDot, kXx, kYy, kR2, kSigma };
inline constexpr int kArguments = kSigma;

/// How many of Y's channels a formula's CUDA kernel keeps in registers.
inline constexpr int kMostHeldChannels = 4;

}  // namespace sigscope::detail
