#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "sigscope/sets.hpp"

namespace sigscope::cli {

void run_gram(const app::Arguments& arguments) {
  Session session(arguments);
  const SetRequest request{arguments.options.normalize};
  const SetResult result =
      session.y.empty()
          ? solve_gram(session.x, session.model, request, session.console.progress())
          : solve_gram(session.x, session.y, session.model, request, session.console.progress());
  session.console.warn(result.summary);
  write_matrix(session.output, result.values, session.format);
  session.commit();
}

}  // namespace sigscope::cli
