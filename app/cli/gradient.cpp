#include <array>

#include "cli/commands.hpp"
#include "cli/session.hpp"

namespace sigscope::cli {

void run_gradient(const app::Arguments& arguments) {
  Session session(arguments);
  session.require_one_pair(arguments);
  const Path& x = session.x.front();
  const Path& y = session.y.front();
  const PairResult result =
      solve_pair(x, y, session.model,
                 {.gradient = arguments.options.normalize ? GradientOf::kSimilarity : GradientOf::kKernel},
                 session.console.progress());
  session.console.warn(result.summary);
  write_paths(session.output,
              std::array{gradient_as_path(x, result.gradient_x), gradient_as_path(y, result.gradient_y)},
              session.format);
  session.commit();
}

}  // namespace sigscope::cli
