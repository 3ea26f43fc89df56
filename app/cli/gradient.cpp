#include <array>

#include "cli/commands.hpp"
#include "cli/session.hpp"

namespace sigscope::cli {

void run_gradient(const app::Arguments& arguments) {
  Session session(arguments);
  const Path& x = session.only_path(arguments, 0);
  const Path& y = session.only_path(arguments, 1);
  const GradientOf target = arguments.options.normalize ? GradientOf::kSimilarity : GradientOf::kKernel;
  if (arguments.checks_gradient) {
    session.finish_with(check_gradient(x, y, session.model, target, session.console.progress()));
    return;
  }
  const PairResult result = solve_pair(x, y, session.model, {.gradient = target}, session.console.progress());
  session.console.warn(result.summary);
  write_paths(session.output,
              std::array{gradient_as_path(x, result.gradient_x), gradient_as_path(y, result.gradient_y)},
              session.format);
  session.commit();
}

}  // namespace sigscope::cli
