#include <array>
#include <csignal>
#include <iostream>
#include <new>
#include <vector>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "sigscope/text.hpp"

namespace sigscope::cli {
namespace {

struct Command {
  app::Syntax syntax;
  void (*run)(const app::Arguments&);
};

constexpr std::array kCommands{
    Command{{"paths", "Print a file's paths as understood and transformed", 1, 1}, run_paths},
    Command{{"kernel", "The signature kernel of each pair", 2, 2, true, true, true}, run_kernel},
    Command{{.name = "grid",
             .description = "The PDE's solution at every node, or another layer",
             .fewest_files = 2,
             .most_files = 2,
             .solves = true,
             .extras = app::Extras::kLayers},
            run_grid},
    Command{{.name = "gradient",
             .description = "The kernel's gradient with respect to both paths' points",
             .fewest_files = 2,
             .most_files = 2,
             .solves = true,
             .normalizes = true,
             .extras = app::Extras::kGradient},
            run_gradient},
    Command{{.name = "levels",
             .description = "Each level's part of the kernel, and its own similarity",
             .fewest_files = 2,
             .most_files = 2,
             .extras = app::Extras::kLevels},
            run_levels},
    Command{{.name = "gram",
             .description = "The kernels of all pairs, of two sets or of one with itself",
             .fewest_files = 1,
             .most_files = 2,
             .solves = true,
             .normalizes = true,
             .states_error = true,
             .takes_sets = true,
             .extras = app::Extras::kGram},
            run_gram},
    Command{{.name = "mmd",
             .description = "Test whether two sets have one distribution",
             .fewest_files = 2,
             .most_files = 2,
             .solves = true,
             .normalizes = true,
             .states_error = true,
             .takes_sets = true,
             .extras = app::Extras::kTest},
            run_mmd},
    Command{{.name = "score",
             .description = "The kernel scoring rule of the samples X for each observed path of Y",
             .fewest_files = 2,
             .most_files = 2,
             .solves = true,
             .normalizes = true,
             .states_error = true,
             .takes_sets = true},
            run_score},
    Command{{.name = "neighbours",
             .description = "The paths of Y, or the others of X, that are most like each of X. Unlike the "
                            "defaults below, it standardises, takes an rbf kernel and chooses sigma",
             .fewest_files = 1,
             .most_files = 2,
             .solves = true,
             .takes_sets = true,
             .extras = app::Extras::kNeighbours},
            run_neighbours},
    Command{{.name = "cluster",
             .description = "Group a set's paths by their similarities, with the defaults of neighbours",
             .fewest_files = 1,
             .most_files = 1,
             .solves = true,
             .takes_sets = true,
             .extras = app::Extras::kClusters},
            run_cluster},
    Command{
        {.name = "classify",
         .description = "Learn X's labels and predict Y's. Unlike the defaults below, it standardises, and "
                        "averages the best of many rbf kernels of 4 discrete, normalised levels",
         .fewest_files = 1,
         .most_files = 2,
         .solves = true,
         .takes_sets = true,
         .extras = app::Extras::kClassifier},
        run_classify},
    Command{{.name = "regress",
             .description = "Learn X's labels as numbers and predict Y's, with the defaults of classify",
             .fewest_files = 1,
             .most_files = 2,
             .solves = true,
             .takes_sets = true,
             .extras = app::Extras::kRegression},
            run_regress},
    Command{{.name = "predict",
             .description = "Each path's class or number, by a saved model",
             .fewest_files = 1,
             .most_files = 1,
             .takes_sets = true,
             .extras = app::Extras::kPrediction},
            run_predict},
    Command{{.name = "scan",
             .description = "Score each window of long series as an anomaly, or as a match for a query. "
                            "Unlike the defaults below, it standardises, adds time with weight 4, takes an "
                            "rbf kernel, and chooses sigma and the stride, with a tolerance of 0.001",
             .fewest_files = 1,
             .most_files = 1,
             .solves = true,
             .extras = app::Extras::kScan},
            run_scan},
    Command{{.name = "changes",
             .description = "Date the changes of regime in long series. Unlike the defaults below, it takes "
                            "an rbf kernel with sigma 4 and 2 lags, on windows of 5 points",
             .fewest_files = 1,
             .most_files = 1,
             .solves = true,
             .extras = app::Extras::kChanges},
            run_changes},
    Command{{.name = "fit",
             .description = "Move X's points towards Y, or the mean of Y's paths. Unlike the defaults below, "
                            "it standardises, adds time, takes an rbf kernel, and chooses time's weight, "
                            "sigma and one degree of the series",
             .fewest_files = 2,
             .most_files = 2,
             .solves = true,
             .extras = app::Extras::kFit},
            run_fit},
    Command{{.name = "trend",
             .description = "Split a series into a piecewise trend, seasons and a residual",
             .fewest_files = 1,
             .most_files = 1,
             .extras = app::Extras::kTrend},
            run_trend},
    Command{{.name = "bench", .description = "Time the standard cases", .measures = true}, run_bench},
    Command{{.name = "devices", .description = "The devices found, or why there is no GPU", .writes = false},
            run_devices},
};

void run(std::span<const char* const> words) {
  std::vector<app::Syntax> syntaxes;
  syntaxes.reserve(kCommands.size());
  for (const Command& command : kCommands) {
    syntaxes.push_back(command.syntax);
  }
  const app::Syntax program{
      .name = "sigscope-cli", .description = "Signature kernels, on the GPU or the CPU.", .writes = false};
  if (const std::optional<app::Parsed> parsed = app::parse_arguments(program, syntaxes, words)) {
    for (const std::string& note : parsed->arguments.notes) {
      std::cerr << "note: " << note << '\n';
    }
    kCommands.at(parsed->command).run(parsed->arguments);
  }
}

int fail(int status, std::string_view message) {
  std::cerr << "error: " << message << '\n';
  return status;
}

}  // namespace
}  // namespace sigscope::cli

int main(int count, char** words) {
  using sigscope::cli::fail;
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an ordinary failed write.
  try {
    sigscope::cli::run({words, static_cast<std::size_t>(count)});
    return 0;
  } catch (const sigscope::Error& error) {
    return fail(static_cast<int>(error.kind()), sigscope::app::with_remedy(error.what(), error.remedy()));
  } catch (const std::bad_alloc& error) {
    return fail(static_cast<int>(sigscope::ErrorKind::kTooLarge), sigscope::out_of_memory_message(error));
  } catch (const std::exception& error) {
    return fail(1, error.what());
  }
}
