

#include "cli/commands.hpp"
#include "cli/session.hpp"

namespace sigscope::cli {

void run_scan(const app::Arguments& arguments) {
  Session session(arguments, false);
  ScanRequest request = arguments.scanning;
  if (!session.y.empty()) {
    request.query = session.only_path(arguments, 1);
  }
  const Scan result = scan(session.x, request, session.console.progress());
  session.adopt(result.model);
  session.console.warn(result.summary);
  write_scan(session.output, session.x, result, arguments.scan_report, session.format);
  session.commit();
}

}  // namespace sigscope::cli
