#include "io/readers.hpp"
#include "io/table/doubts.hpp"
#include "io/table/forms.hpp"
#include "io/table/roles.hpp"

namespace sigscope::detail {

PathSet read_table(std::string text, const ReadOptions& options, Report& report) {
  ReadOptions& guesses = report.findings().guesses;
  const std::size_t first_line = options.first_line.value_or(options.header_line.value_or(0));
  const char separator = options.separator ? *options.separator : infer_separator(text, first_line, report);
  guesses.separator = separator;
  const Fields fields(std::move(text), separator, report, options.last_line.value_or(SIZE_MAX));
  const InputTable table = infer_table(fields, options, report);
  const bool guessed_wide = !options.wide && options.columns.empty() && !options.time_column &&
                            !options.id_column && looks_like_ucr(table);
  if (guessed_wide) {
    report.doubt("read a path per row, as in the UCR archive (--long reads a point per row)");
  }
  guesses.wide = options.wide.value_or(guessed_wide);
  PathSet paths = guesses.wide == true ? wide_form_paths(table, options) : long_form_paths(table, options);
  note_parentheses(table);
  return paths;
}

}  // namespace sigscope::detail
