// Beyond these, work is refused before it starts, with an `Error` of kind `kTooLarge`.
#pragma once

#include <cstdint>

namespace sigscope {

/// Also of what an .npz file inflates to. A quarter of the memory takes its place if that is less.
inline constexpr std::int64_t kMaxFileBytes = 4'000'000'000;
inline constexpr std::int64_t kMaxColumns = 1'000'000;
inline constexpr std::int64_t kMaxChannels = 10'000;
inline constexpr std::int64_t kMaxPoints = 100'000'000;  ///< In one path.
inline constexpr std::int64_t kMaxPaths = 10'000'000;    ///< In one file.
/// In all the grids of one call: hours on the fastest GPU, and months on a CPU.
inline constexpr double kMaxCells = 1e16;

}  // namespace sigscope
