#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/session.hpp"

namespace sigscope::cli {

void run_kernel(const app::Arguments& arguments) {
  Session session(arguments);
  const PathSet& x = session.x;
  const PathSet& y = session.y;
  if (x.size() != y.size() && x.size() > 1 && y.size() > 1) {
    throw Error(
        ErrorKind::kBadInput,
        fmt::format("sets are paired in order, but X holds {} paths and Y holds {}", x.size(), y.size()));
  }
  std::vector<double> values(std::max(x.size(), y.size()));
  for (std::size_t pair = 0; pair < values.size(); ++pair) {
    const PairResult result =
        solve_pair(x[pair % x.size()], y[pair % y.size()], session.model, {.comparison = arguments.normalize},
                   session.console.progress(pair, values.size()));
    values[pair] = arguments.normalize ? require_similarity(result) : result.kernel;
    session.console.warn(result.summary);
  }

  if (session.format == Format::kNpy) {
    write_npy_vector(session.output, values);
  } else {
    CsvWriter csv(session.output);
    csv.text("x").text("y").text("kernel").end_row();
    for (std::size_t pair = 0; pair < values.size(); ++pair) {
      csv.text(x[pair % x.size()].name).text(y[pair % y.size()].name).number(values[pair]).end_row();
    }
  }
  session.output.commit();
}

}  // namespace sigscope::cli
