#include "cli/commands.hpp"
#include "cli/session.hpp"

namespace sigscope::cli {

void run_grid(const app::Arguments& arguments) {
  Session session(arguments);
  session.require_one_pair(arguments);
  session.console.warn(write_grid(session.output, session.x.front(), session.y.front(), session.model,
                                  session.format, session.console.progress()));
  session.output.commit();
}

}  // namespace sigscope::cli
