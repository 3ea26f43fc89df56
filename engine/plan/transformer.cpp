#include "plan/transformer.hpp"

#include <fmt/core.h>

namespace sigscope::detail {

std::vector<ChannelMap> channel_maps(const Transforms& transforms, std::int64_t channels) {
  std::vector<ChannelMap> maps(static_cast<std::size_t>(channels), {0, transforms.scale});
  if (!transforms.standardize) {
    return maps;
  }
  if (transforms.mean.size() != maps.size() || transforms.deviation.size() != maps.size()) {
    throw Error(ErrorKind::kBadInput,
                fmt::format("the paths have {} channels, but there are means and deviations for {}", channels,
                            transforms.mean.size()));
  }
  for (std::size_t channel = 0; channel < maps.size(); ++channel) {
    const double deviation = transforms.deviation[channel];
    maps[channel] = {transforms.mean[channel], deviation > 0 ? transforms.scale / deviation : 0};
  }
  return maps;
}

}  // namespace sigscope::detail
