#include "arguments/command_options.hpp"

#include <algorithm>

namespace sigscope::app {
namespace {

void add_side_output(Group& group, const char* name, Arguments& arguments, const char* help) {
  group.value(name, "FILE", help,
              [&arguments, name](const std::string& text) { arguments.side_outputs[name] = text; });
}

void add_layers(Group& group, Arguments& arguments) {
  group.value("--layer", "TEXT",
              "k_grid (default), gram, sensitivity, similarity, error, or a formula in them such as 'gram * "
              "sensitivity'",
              [&](const std::string& text) {
                if (uses_pinned(text)) {
                  refuse("only the window has a pinned result to compare with");
                }
                const auto* named =
                    std::ranges::find(kLayerKinds, text, [](LayerKind kind) { return name_of(kind); });
                arguments.layer = named != kLayerKinds.end() ? *named : LayerKind::kFormula;
                arguments.layer_formula = text;
              });
  group.value("--reduce", "sum|mean|max", "Give that of each row and each column, in place of the entries",
              [&](const std::string& text) { arguments.reduction = named_from(text, kReductions); });
}

/// Turns off a switch that the command, or a settings file, would turn on.
void add_negation(Group& group, const std::string& name, Arguments& arguments, const char* help) {
  std::string field = name;
  std::ranges::replace(field, '-', '_');
  group
      .value("--no-" + name, "", help,
             [&arguments, field](const std::string&) { arguments.given.insert(field); })
      .excludes = "--" + name;
}

void add_no_standardize(Group& group, Arguments& arguments) {
  add_negation(group, "standardize", arguments, "Leave the channels in their units");
}

void add_scan(Group& group, Arguments& arguments) {
  group.value("--query", "FILE", "The shape to look for; its length is the default window",
              [&](const std::string& text) { arguments.query_file = text; });
  group.number<std::int64_t>("--points", arguments.scanning.points,
                             "Average a longer window down to N points (default 64, or 32 with a query)");
  group.number<double>("--threshold", arguments.scan_report.threshold,
                       "Flag the scores from this up (default 0.5)");
  group.flag("--per-path", arguments.scan_report.per_series, "Give only the highest score of each series");
  group.flag("--matches", arguments.scan_report.with_matches,
             "Add each window's similarity, and its nearest window");
  add_negation(group, "rebase", arguments, "Let the query's level count, and not only its shape");
  add_no_standardize(group, arguments);
  add_negation(group, "time", arguments, "Leave out the time channel, so that speed does not count");
}

void add_gram(Group& group, Arguments& arguments) {
  add_side_output(group, "--errors", arguments, "Write each entry's distance from the true value");
  group.flag("--clip", arguments.clips, "Give the nearest positive semi-definite matrix");
  add_side_output(group, "--health", arguments, "Write the extreme eigenvalues and the entries' spread");
  add_side_output(group, "--scatter", arguments, "Write each path's two principal components");
}

void add_permutations(Group& group, Arguments& arguments) {
  group.number<int>("--permutations", arguments.permutations.count, "For the p-value (default 999)");
  group.number<std::uint64_t>("--seed", arguments.permutations.seed, "Of the permutations (default 1)");
}

/// For a command that takes `usual_options`.
void add_usual_negations(Group& group, Arguments& arguments) {
  add_negation(group, "rebase", arguments, "Let a window's level count, even where it wanders");
  add_no_standardize(group, arguments);
  add_negation(group, "time", arguments, "Leave out the time channel, so that speed does not count");
}

void add_neighbours(Group& group, Arguments& arguments) {
  group.number<int>("--count", arguments.neighbours, "How many for each path (default 5)");
  add_usual_negations(group, arguments);
}

void add_clusters(Group& group, Arguments& arguments) {
  group.number<int>("--clusters", arguments.clusters, "How many (default the best silhouette's)");
  add_usual_negations(group, arguments);
}

void add_changes(Group& group, Arguments& arguments) {
  group.number<double>("--significance", arguments.changing.significance,
                       "The chance of a false change that is allowed in each series (default 0.05)");
  add_permutations(group, arguments);
  add_side_output(group, "--scores", arguments, "Write how far the two sides of each place differ");
}

void add_test(Group& group, Arguments& arguments) {
  group.flag("--auto", arguments.aggregates,
             "Try several kernels, in whatever is not given, and allow for that in the p-value");
  add_usual_negations(group, arguments);
  add_negation(group, "increments", arguments, "Do not try the increments");
  add_permutations(group, arguments);
  add_side_output(group, "--witness", arguments, "Write how much each path is like X rather than Y");
  add_side_output(group, "--null", arguments, "Write each permutation's mmd2");
}

void add_learner(Group& group, Arguments& arguments) {
  ClassifyRequest& request = arguments.learning;
  group.number<double>("--cost", request.cost, "The inverse of the ridge (default searched)");
  group.number<int>("--points", request.most_points,
                    "Average a longer path down to N points (default 104; 0 for no limit)");
  group.number<std::uint64_t>("--seed", request.seed, "Of the samples of a large set (default 1)");
  add_negation(group, "increments", arguments, "Do not try the increments");
  add_negation(group, "basepoint", arguments, "Do not try a basepoint");
  add_negation(group, "time", arguments, "Do not try a time channel");
  add_negation(group, "accumulate", arguments, "Do not try accumulated levels");
  add_no_standardize(group, arguments);
  add_negation(group, "discrete", arguments, "Take the exact levels");
  add_negation(group, "normalize-levels", arguments, "Add up the levels as they are");
  add_side_output(group, "--save", arguments, "Write the model, for predict");
  add_side_output(group, "--kernels", arguments, "Write the kernels that are averaged, with their weights");
  add_side_output(group, "--predictions", arguments, "Write each test path's prediction");
}

void add_classifier(Group& group, Arguments& arguments) {
  add_learner(group, arguments);
  add_side_output(group, "--confusion", arguments, "Write the confusion matrix");
}

void add_check(Group& group, Arguments& arguments) {
  group.flag("--check", arguments.checks_gradient,
             "Set the gradient against finite differences, and give the worst entry in its place");
}

void add_fit(Group& group, Arguments& arguments) {
  FitRequest& request = arguments.fitting;
  group.value(
      "--pin", "A,B", "The points that stay, from 0, or last, or none (default 0)",
      [&](const std::string& text) {
        request.pinned.clear();
        for (const std::string& point : text == "none" ? std::vector<std::string>() : list_from(text)) {
          request.pinned.push_back(point == "last" ? -1 : number_from<Eigen::Index>(point));
        }
      });
  group.number<int>("--steps", request.most_steps, "The most to take (default 1000)");
  add_no_standardize(group, arguments);
  add_negation(group, "time", arguments, "Leave out the time channel; only the curve is then determined");
  add_side_output(group, "--losses", arguments, "Write each step's squared distance");
}

void add_season(const std::string& text, std::optional<std::vector<Season>>& seasons) {
  std::vector<Season>& list = seasons ? *seasons : seasons.emplace();
  const std::size_t colon = text.find(':');
  if (text != "none") {
    list.push_back({number_from<double>(text.substr(0, colon)),
                    colon == std::string::npos ? Season().order : number_from<int>(text.substr(colon + 1))});
  }
}

void add_trend(Group& group, Arguments& arguments) {
  TrendOptions& trend = arguments.trend;
  group.value("--value", "NAME", "The channel to model, by name or number (default the first)",
              [&](const std::string& text) { arguments.trend_value = text; });
  group.value("--growth", "NAME", "linear (default), logistic or flat",
              [&](const std::string& text) { trend.growth = named_from(text, kGrowths); });
  group.number<double>("--cap", trend.cap, "What a logistic trend tends to");
  group.number<int>("--changepoints", trend.changepoints, "How many times the rate may change (default 25)");
  group.number<double>("--tau", trend.tau, "The scale of those changes (default 0.05)");
  group.value("--seasons", "P[:N],...",
              "Periods, in days for dates, each with N harmonics (3); or none (default a year, a week and a "
              "day, as the dates allow)",
              [&](const std::string& text) {
                for (const std::string& season : list_from(text)) {
                  add_season(season, trend.seasons);
                }
              });
  group.value("--seasonality", "NAME", "additive (default) or multiplicative",
              [&](const std::string& text) { trend.seasonal_effect = named_from(text, kEffects); });
  for (const Effect effect : kEffects) {
    group.value(fmt::format("--{}", name_of(effect)), "A,B", "Channels that are regressors of that kind",
                [&arguments, effect](const std::string& text) {
                  for (const std::string& name : list_from(text)) {
                    arguments.regressors.emplace_back(name, effect);
                  }
                });
  }
  group.value(
      "--sigmas", "A,B",
      "Prior deviations: one for all (default 10), or for each season and regressor, or for each column",
      [&](const std::string& text) { trend.sigmas = numbers_from(text); });
  group.value("--device", "NAME", "auto (default), cpu or cuda",
              [&](const std::string& text) { trend.device = named_from(text, kDevices); });
  add_side_output(group, "--parameters", arguments, "Write the fitted parameters");
  add_check(group, arguments);
}

}  // namespace

void add_extras(Group& group, Extras extras, Arguments& arguments) {
  using Declare = void (*)(Group&, Arguments&);
  const std::map<Extras, Declare> declarations{
      {Extras::kLayers, add_layers},      {Extras::kGram, add_gram},
      {Extras::kTest, add_test},          {Extras::kClassifier, add_classifier},
      {Extras::kRegression, add_learner}, {Extras::kScan, add_scan},
      {Extras::kGradient, add_check},     {Extras::kFit, add_fit},
      {Extras::kTrend, add_trend},        {Extras::kNeighbours, add_neighbours},
      {Extras::kClusters, add_clusters},  {Extras::kChanges, add_changes}};
  if (declarations.contains(extras)) {
    declarations.at(extras)(group, arguments);
  }
}

}  // namespace sigscope::app
