// Compiled once per format. A reader may refuse anything, but must not crash, and its paths must be sound.
#include <cstdint>
#include <cstdlib>

#include "sigscope/read.hpp"

namespace sigscope {
namespace {

/// From the last bytes, so that real files serve as seeds.
ReadOptions options_from(std::string_view bytes) {
  const auto next = [&](unsigned count) {
    const unsigned value = bytes.empty() ? 0 : static_cast<unsigned char>(bytes.back());
    bytes.remove_suffix(bytes.empty() ? 0 : 1);
    return value % count;
  };
  const auto sometimes = [&](const auto& value) {
    return next(4) == 0 ? std::optional(value) : std::nullopt;
  };
  const auto column = [&] { return sometimes(std::to_string(next(4))); };
  ReadOptions options{.separator = sometimes(",;\t| "[next(5)]),
                      .decimal_mark = sometimes(".,"[next(2)]),
                      .date_order = static_cast<DateOrder>(next(4)),
                      .wide = sometimes(next(2) == 0),
                      .channels = static_cast<int>(1 + next(3)),
                      .label_column = column(),
                      .time_column = column(),
                      .id_column = column(),
                      .header_line = sometimes(std::size_t{next(4)}),
                      .first_line = sometimes(std::size_t{next(5)}),
                      .last_line = sometimes(std::size_t{next(20)}),
                      .epoch = sometimes(static_cast<Epoch>(next(5))),
                      .gaps = static_cast<Gaps>(next(3))};
  for (std::vector<std::string>* names : {&options.columns, &options.arrays}) {
    for (auto name = column(); name && names->size() < 3; name = column()) {
      names->push_back(*name);
    }
  }
  options.axes.resize(next(4));
  for (Axis& axis : options.axes) {
    axis = static_cast<Axis>(next(3));
  }
  return options;
}

void check(std::string_view bytes, ReadOptions options) {
  options.format = FileFormat::SIGSCOPE_FUZZED_FORMAT;
  const Inspection inspection = inspect_paths(std::string(bytes), "fuzzed", options);
  const PathSet& paths = inspection.result.paths;
  for (const Path& path : paths) {
    path.validate();
    if (path.channels() != paths.front().channels()) {
      std::abort();
    }
  }
  if (paths.empty() != inspection.failure.has_value()) {
    std::abort();
  }
}

}  // namespace
}  // namespace sigscope

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  sigscope::check(bytes, {});
  sigscope::check(bytes, sigscope::options_from(bytes));
  return 0;
}
