#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/session.hpp"

namespace sigscope::cli {
namespace {

/// By its name, or else its number from 1.
Eigen::Index channel_named(const std::string& name, const Path& series) {
  std::vector<std::string> names(static_cast<std::size_t>(series.channels()));
  std::ranges::generate(names,
                        [&, channel = Eigen::Index{0}]() mutable { return series.channel_name(channel++); });
  for (Eigen::Index channel = 0; channel < series.channels(); ++channel) {
    if (std::ranges::count(names, name) > 0 ? series.channel_name(channel) == name
                                            : std::to_string(channel + 1) == name) {
      return channel;
    }
  }
  throw Error(ErrorKind::kInvalidOption,
              fmt::format("there is no channel \"{}\"; the channels are {}", name, fmt::join(names, ", ")));
}

}  // namespace

void run_trend(const app::Arguments& arguments) {
  Session session(arguments, false);
  const Path& series = session.only_path(arguments, 0);
  TrendOptions options = arguments.trend;
  options.channel = arguments.trend_value.empty() ? 0 : channel_named(arguments.trend_value, series);
  for (const auto& [name, effect] : arguments.regressors) {
    options.regressors.push_back({channel_named(name, series), effect});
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
