#include "cli/commands.hpp"
#include "cli/session.hpp"

namespace sigscope::cli {

void run_paths(const app::Arguments& arguments) {
  Session session(arguments);
  for (Path& path : session.x) {
    path = transformed(path, session.model);
    path.validate();
  }
  write_paths(session.output, session.x, session.format);
  session.commit();
}

}  // namespace sigscope::cli
