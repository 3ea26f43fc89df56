#include "cli/commands.hpp"
#include "cli/session.hpp"

namespace sigscope::cli {

void run_grid(const app::Arguments& arguments) {
  Session session(arguments);
  const Path& x = session.only_path(arguments, 0);
  const Path& y = session.only_path(arguments, 1);
  const Progress progress = session.console.progress();
  if (arguments.layer == LayerKind::kGrid && !arguments.reduction) {
    session.console.warn(write_grid(session.output, x, y, session.model, session.format, progress));
  } else {
    // First, for its warnings and so that overflow is a failure.
    const PairResult result =
        solve_pair(x, y, session.model, {arguments.layer == LayerKind::kSimilarity}, progress);
    session.console.warn(result.summary);
    if (arguments.layer == LayerKind::kSimilarity) {
      require_similarity(result);
    }
    const Layer layer = arguments.layer == LayerKind::kFormula
                            ? Layer(arguments.layer_formula, x, y, session.model, nullptr, progress)
                            : Layer(arguments.layer, x, y, session.model, nullptr, progress);
    arguments.reduction
        ? write_reduced_layer(session.output, layer, {}, *arguments.reduction, session.format, progress)
        : write_layer(session.output, layer, {}, session.format, progress);
  }
  session.commit();
}

}  // namespace sigscope::cli
