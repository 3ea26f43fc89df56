// The options that the command line and the window share. Only arguments.cpp sees the parsing library, which
// is slow to compile.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sigscope/classify.hpp"
#include "sigscope/fields.hpp"
#include "sigscope/fit.hpp"
#include "sigscope/layers.hpp"
#include "sigscope/read.hpp"
#include "sigscope/scan.hpp"
#include "sigscope/trend.hpp"
#include "sigscope/two_sample.hpp"

namespace sigscope::app {

struct Arguments {
  std::vector<std::string> files;
  ReadOptions reading;
  std::vector<PathRange> ranges;  ///< None, one for all files, or one for each.
  std::optional<std::int64_t> window;
  std::optional<std::int64_t> stride;
  Options options;
  FieldNames given;  ///< Those of `options` that the user set, even to their defaults.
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
  ClassifyRequest classifying;
  /// A scan cuts its own windows, so `window` and `stride` are moved here.
  ScanRequest scanning;
  std::string query_file;
  ScanReport scan_report;
  bool checks_gradient = false;
  FitRequest fitting;
  /// Its channels are still to be found, from these names or numbers.
  TrendOptions trend;
  std::string trend_value;
  std::vector<std::pair<std::string, Effect>> regressors;
};

/// The options that belong to one command.
enum class Extras { kNone, kLayers, kGram, kTest, kClassifier, kScan, kGradient, kFit, kTrend };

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
  Extras extras = Extras::kNone;
};

struct Parsed {
  std::size_t command = 0;  ///< An index into the commands.
  Arguments arguments;
};

/// Nothing if help or the version has been printed. With no commands, the options are the program's own.
/// Throws `Error`.
std::optional<Parsed> parse_arguments(const Syntax& program, std::span<const Syntax> commands,
                                      std::span<const char* const> words);

/// The options that would apply a remedy, such as "--order 4".
std::string options_for(const Remedy& remedy);

}  // namespace sigscope::app
