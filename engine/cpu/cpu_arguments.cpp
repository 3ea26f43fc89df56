#include "cpu/cpu_arguments.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/cpu_arguments.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sigscope::detail::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Does whole vectors from `column` on, and returns where they end.
template <class Tag>
int sum_channels(Tag tag, const LiftBlock& block, const double* x, const double* y, int column, bool radial,
                 double* arguments) {
  const auto lanes = static_cast<int>(hn::Lanes(tag));
  for (; column + lanes <= block.y.count; column += lanes) {
    auto sum = hn::Zero(tag);
    for (int channel = 0; channel < block.channels; ++channel) {
      const auto own = hn::Set(tag, x[channel * block.x.channel_stride]);
      const auto other = hn::LoadU(tag, y + channel * block.y.channel_stride + column);
      sum = radial ? hn::MulAdd(own - other, own - other, sum) : hn::MulAdd(own, other, sum);
    }
    hn::StoreU(sum, tag, arguments + column);
  }
  return column;
}

void arguments_in_lanes(const LiftBlock& block, int pair, int row, bool radial, double* arguments) {
  const double* x = block.x.data + block.x.offset_of(pair) + row;
  const double* y = block.y.data + block.y.offset_of(pair);
  const int done = sum_channels(hn::ScalableTag<double>(), block, x, y, 0, radial, arguments);
  sum_channels(hn::CappedTag<double, 1>(), block, x, y, done, radial, arguments);
}

}  // namespace
}  // namespace sigscope::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sigscope::detail::cpu {

HWY_EXPORT(arguments_in_lanes);

void arguments_of_row(const LiftBlock& block, int pair, int row, bool radial, double* arguments) {
  HWY_DYNAMIC_DISPATCH(arguments_in_lanes)(block, pair, row, radial, arguments);
}

}  // namespace sigscope::detail::cpu
#endif
