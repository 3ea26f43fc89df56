#include "cli/commands.hpp"
#include "cli/session.hpp"

namespace sigscope::cli {

void run_classify(const app::Arguments& arguments) {
  Session session(arguments, false);
  const Classification result =
      classify(session.x, session.y, arguments.classifying, session.console.progress());
  session.model = result.model;
  for (const std::string& note : notes_on(session.x, session.y)) {
    session.console.note(note);
  }
  session.console.warn(result.summary);
  classification_table(result).write(session.output, session.format);
  session.write_side("--predictions", [&] { return prediction_table(session.x, session.y, result); });
  session.write_side("--confusion",
                     [&] { return confusion_table(confusion_of(session.x, session.y, result)); });
  session.commit();
}

}  // namespace sigscope::cli
