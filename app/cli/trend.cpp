#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "sigscope/read.hpp"

namespace sigscope::cli {

void run_trend(const app::Arguments& arguments) {
  Session session(arguments, false);
  const Path& series = session.only_path(arguments, 0);
  TrendOptions options = arguments.trend;
  options.channel = arguments.trend_value.empty() ? 0 : channel_called(arguments.trend_value, series);
  for (const auto& [name, effect] : arguments.regressors) {
    options.regressors.push_back({channel_called(name, series), effect});
  }
  const TrendFit fit = fit_trend(series, options, session.console.progress());
  session.console.note(outcome_of(fit, series));
  session.console.warn(fit.warnings);
  session.write_side("--parameters", [&] { return parameter_table(fit, series); });
  if (arguments.checks_gradient) {
    session.finish_with(check_gradient(fit.model, series, session.console.progress()));
    return;
  }
  trend_table(fit, series).write(session.output, session.format);
  session.commit();
}

}  // namespace sigscope::cli
