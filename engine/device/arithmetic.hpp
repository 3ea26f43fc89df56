// See `Backend::exercise_arithmetic`.
#pragma once

namespace sigscope::detail {

namespace cpu {
double exercise_arithmetic();
}  // namespace cpu

namespace cuda {
class Queue;
double exercise_arithmetic(Queue& queue);
}  // namespace cuda

}  // namespace sigscope::detail
