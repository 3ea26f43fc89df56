#include "cli/commands.hpp"
#include "cli/session.hpp"

namespace sigscope::cli {
namespace {

/// Few enough to add no time that anyone would notice.
constexpr Eigen::Index kPathsExaminedUnasked = 256;

void examine(RowMatrix& gram, const app::Arguments& arguments, Session& session) {
  if (arguments.clips) {
    session.console.note(describe(clip_to_semidefinite(gram)));
  }
  const bool is_asked = arguments.side_outputs.contains("--health");
  const Health health =
      health_of(gram, arguments.options, is_asked ? kMostExaminedPaths : kPathsExaminedUnasked);
  session.console.warn(health.warnings);
  session.write_side("--health", [&] { return health_table(health); });
  session.write_side("--scatter", [&] {
    return scatter_table(session.x, Embedding(gram, arguments.options.threads, session.console.progress()));
  });
}

}  // namespace

void run_gram(const app::Arguments& arguments) {
  if (arguments.files.size() > 1 && (arguments.clips || !arguments.side_outputs.empty())) {
    throw Error(ErrorKind::kInvalidOption,
                "--clip, --health and --scatter are for the Gram matrix of one set");
  }
  Session session(arguments);
  if (arguments.clips) {
    require_clippable(std::ssize(session.x));
  }
  const SetRequest request{arguments.options.normalize};
  SetResult result =
      session.y.empty()
          ? solve_gram(session.x, session.model, request, session.console.progress())
          : solve_gram(session.x, session.y, session.model, request, session.console.progress());
  session.console.warn(result.summary);
  if (session.y.empty()) {
    examine(result.values, arguments, session);
  }
  write_matrix(session.output, result.values, session.format);
  session.commit();
}

}  // namespace sigscope::cli
