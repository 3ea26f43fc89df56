#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "sigscope/sets.hpp"

namespace sigscope::cli {

void run_kernel(const app::Arguments& arguments) {
  Session session(arguments);
  const bool normalize = arguments.options.normalize;
  SetResult result =
      solve_zipped(session.x, session.y, session.model, {normalize}, session.console.progress());
  session.console.warn(result.summary);
  const auto pairs = static_cast<std::size_t>(result.values.rows());
  const auto x = [&](std::size_t pair) -> const Path& { return session.x[pair % session.x.size()]; };
  const auto y = [&](std::size_t pair) -> const Path& { return session.y[pair % session.y.size()]; };

  RowMatrix& table = result.values;
  table.conservativeResize(Eigen::NoChange, arguments.error ? 2 : 1);
  for (std::size_t pair = 0; pair < pairs && arguments.error; ++pair) {
    auto row = table.row(static_cast<Eigen::Index>(pair));
    row[1] =
        error_of(row[0], x(pair), y(pair), session.model, normalize, session.console.progress(pair, pairs));
  }

  if (session.format == Format::kCsv) {
    CsvWriter csv(session.output);
    csv.text("x").text("y").text("kernel");
    (arguments.error ? csv.text("error") : csv).end_row();
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      csv.text(x(pair).name).text(y(pair).name);
      for (const double value : table.row(static_cast<Eigen::Index>(pair))) {
        csv.number(value);
      }
      csv.end_row();
    }
  } else if (arguments.error) {
    write_matrix(session.output, table, Format::kNpy);
  } else {
    write_npy_vector(session.output, {table.data(), pairs});
  }
  session.commit();
}

}  // namespace sigscope::cli
