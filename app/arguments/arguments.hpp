// The options that the command line and the window share. Only arguments.cpp sees the parsing library, which
// is slow to compile.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sigscope/changes.hpp"
#include "sigscope/classify.hpp"
#include "sigscope/fields.hpp"
#include "sigscope/fit.hpp"
#include "sigscope/layers.hpp"
#include "sigscope/read.hpp"
#include "sigscope/scan.hpp"
#include "sigscope/trend.hpp"
#include "sigscope/two_sample.hpp"

namespace sigscope::app {

/// X or Y: its files, and how they are read and cut.
struct Input {
  std::vector<std::string> files{};
  ReadOptions reading{};
  std::optional<PathRange> range{};
  std::optional<std::int64_t> window{};
  std::optional<std::int64_t> stride{};
  bool is_set = false;                        ///< The command takes it for a sample of paths.
  std::string option_prefix{};                ///< Of the options for it alone, such as "--y-".
  std::vector<std::string> saved_channels{};  ///< Those that a settings file's statistics are for.
};

/// An option for reading, as it was given.
struct ReadingWord {
  std::string option;
  std::string value;
  std::optional<std::size_t> input;  ///< Empty for all.
};

struct Arguments {
  std::vector<Input> inputs;
  std::vector<std::string> files;  ///< Of all inputs.
  std::vector<std::string> versus;
  std::vector<ReadingWord> reading_words;
  Options options;
  FieldNames given;                ///< Those of `options` that the user set, even to their defaults.
  std::vector<std::string> notes;  ///< On options that have no effect.
  std::string settings_file;
  bool error = false;
  LayerKind layer = LayerKind::kGrid;
  std::string layer_formula;
  std::optional<Reduction> reduction;
  std::string cases;  ///< Of the benchmark; all if empty.
  std::string output;
  /// The files for further results, by the name of their option.
  std::map<std::string, std::string> side_outputs;
  bool clips = false;
  Permutations permutations;
  bool aggregates = false;  ///< The test tries several kernels.
  int neighbours = 5;
  std::optional<int> clusters;
  ClassifyRequest learning;
  std::string model_file;  ///< To predict with.
  /// A scan cuts its own windows, so its input's `window` and `stride` are moved here.
  ScanRequest scanning;
  std::string query_file;
  ScanReport scan_report;
  ChangeRequest changing;  ///< It cuts its own windows too.
  bool checks_gradient = false;
  FitRequest fitting;
  /// Its channels are still to be found, from these names or numbers.
  TrendOptions trend;
  std::string trend_value;
  std::vector<std::pair<std::string, Effect>> regressors;
};

/// The options that belong to one command.
enum class Extras {
  kNone,
  kLayers,
  kLevels,
  kGram,
  kTest,
  kNeighbours,
  kClusters,
  kClassifier,
  kRegression,
  kPrediction,
  kScan,
  kChanges,
  kGradient,
  kFit,
  kTrend
};

/// What a command takes.
struct Syntax {
  const char* name;
  const char* description;
  int fewest_files = 0;
  int most_files = 0;
  bool solves = false;
  bool normalizes = false;
  bool states_error = false;
  bool measures = false;
  bool writes = true;
  bool takes_sets = false;
  Extras extras = Extras::kNone;

  /// Whether it takes transforms and a static kernel.
  [[nodiscard]] constexpr bool has_kernel() const {
    return most_files > 0 && extras != Extras::kTrend && extras != Extras::kPrediction;
  }
  [[nodiscard]] constexpr bool learns() const {
    return extras == Extras::kClassifier || extras == Extras::kRegression;
  }
};

struct Parsed {
  std::size_t command = 0;  ///< An index into the commands.
  Arguments arguments;
};

/// Nothing if help or the version has been printed. With no commands, the options are the program's own.
/// Throws `Error`.
std::optional<Parsed> parse_arguments(const Syntax& program, std::span<const Syntax> commands,
                                      std::span<const char* const> words);

/// A message, followed by the options that would apply its remedy, such as "(try --order 4)".
std::string with_remedy(const std::string& message, const Remedy& remedy);

}  // namespace sigscope::app
