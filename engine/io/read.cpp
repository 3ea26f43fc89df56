#include "sigscope/read.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "io/table_paths.hpp"
#include "sigscope/error.hpp"

namespace sigscope {
namespace {

std::string contents_of(const std::filesystem::path& file) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.c_str(), "rb"), std::fclose);
  std::string contents;
  std::array<char, 1 << 16> chunk{};
  while (stream && std::feof(stream.get()) == 0 && std::ferror(stream.get()) == 0) {
    contents.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), stream.get()));
  }
  if (!stream || std::ferror(stream.get()) != 0) {
    throw Error(ErrorKind::kBadInput,
                "cannot read " + file.string() + ": " + std::generic_category().message(errno));
  }
  return contents;
}

}  // namespace

std::string detail::stem_of(const Report& report) {
  return std::filesystem::path(report.source()).stem().string();
}

ReadResult read_paths(const std::filesystem::path& file, const ReadOptions& options) {
  return parse_table(contents_of(file), file.string(), options);
}

ReadResult parse_table(std::string_view text, const std::string& source, const ReadOptions& options) {
  ReadResult result;
  const detail::Report report(source, result.notes);
  if (text.find('\0') != std::string_view::npos) {
    report.refuse("this is not UTF-8 text; save it as CSV in UTF-8");
  }
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  text.remove_prefix(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);

  const detail::Fields fields(text, options.separator ? *options.separator : detail::infer_separator(text));
  const detail::Table table = detail::infer_table(fields, report, options);
  const bool guessed_wide = !options.wide && options.columns.empty() && detail::looks_like_ucr(table);
  if (guessed_wide) {
    report.note("read a path per row, as in the UCR archive (--long reads a point per row)");
  }
  result.paths = options.wide.value_or(guessed_wide) ? detail::wide_form_paths(table, options)
                                                     : detail::long_form_paths(table, options);
  return result;
}

}  // namespace sigscope
