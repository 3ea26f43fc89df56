#include "sigscope/levels.hpp"

#include <cmath>

#include "cli/commands.hpp"
#include "cli/session.hpp"

namespace sigscope::cli {

void run_levels(const app::Arguments& arguments) {
  Session session(arguments);
  const Levels& asked = arguments.options.levels;
  const LevelsResult result =
      solve_levels(session.only_path(arguments, 0), session.only_path(arguments, 1), session.model,
                   {asked.highest.value_or(0), asked.discrete, asked.accumulate}, session.console.progress());
  session.console.warn(result.warnings);
  Table table;
  for (std::int64_t number = 0; const Level& level : result.levels) {
    table.start_row()
        .add("level", number++)
        .add("kernel", level.kernel)
        .add("similarity", level.similarity.value_or(NAN));
  }
  table.write(session.output, session.format);
  session.commit();
}

}  // namespace sigscope::cli
