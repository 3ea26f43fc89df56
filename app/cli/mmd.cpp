#include "cli/commands.hpp"
#include "cli/session.hpp"

namespace sigscope::cli {

void run_mmd(const app::Arguments& arguments) {
  Session session(arguments);
  const bool normalize = arguments.options.normalize;
  const TwoSampleResult result = two_sample_test(session.x, session.y, session.model, arguments.permutations,
                                                 normalize, session.console.progress());
  session.console.warn(result.summary);
  for (const std::string& note : notes_on_test(session.x, session.y)) {
    session.console.note(note);
  }
  Table table = test_table(result, arguments.permutations, session.model, normalize);
  if (arguments.error) {
    table.add("error", error_of_mmd(result.mmd2, session.x, session.y, session.model, normalize,
                                    session.console.progress()));
  }
  table.write(session.output, session.format);
  session.write_side("--witness", [&] { return witness_table(session.x, session.y, result); });
  session.write_side("--null", [&] { return null_table(result); });
  session.commit();
}

}  // namespace sigscope::cli
