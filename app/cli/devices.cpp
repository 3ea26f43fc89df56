#include "sigscope/devices.hpp"

#include "cli/commands.hpp"
#include "cli/session.hpp"

namespace sigscope::cli {

void run_devices(const app::Arguments& /*arguments*/) {
  Output output;
  CsvWriter csv(output);
  csv.text("device").text("available").text("name").text("memory_bytes").text("detail").end_row();
  for (const DeviceInfo& info : list_devices()) {
    csv.text(name_of(info.device)).text(info.available ? "yes" : "no").text(info.name);
    csv.integer(static_cast<std::int64_t>(info.memory_bytes)).text(info.detail).end_row();
  }
  output.commit();
}

}  // namespace sigscope::cli
