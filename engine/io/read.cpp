#include "sigscope/read.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "io/readers.hpp"
#include "text/cell_text.hpp"

namespace sigscope {
namespace {

using detail::Report;

/// From the first line that is no comment.
FileFormat format_of_text(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = detail::trimmed(detail::take_line(text));
    if (line.starts_with('@')) {
      const std::string word = detail::lower_case(line.substr(0, line.find_first_of(" \t")));
      if (word == "@relation") {
        return FileFormat::kArff;
      }
      return word == "@problemname" ? FileFormat::kTs : FileFormat::kTable;
    }
    if (!line.empty() && !line.starts_with('#') && !line.starts_with('%')) {
      return line.starts_with("<?xml") || line.starts_with("<gpx") ? FileFormat::kGpx : FileFormat::kTable;
    }
  }
  return FileFormat::kTable;
}

FileFormat format_of(std::string_view contents, const std::string& source) {
  constexpr std::array kSuffixes{std::pair{".npy", FileFormat::kNpy}, std::pair{".npz", FileFormat::kNpz},
                                 std::pair{".ts", FileFormat::kTs}, std::pair{".arff", FileFormat::kArff},
                                 std::pair{".gpx", FileFormat::kGpx}};
  if (contents.starts_with("\x93NUMPY")) {
    return FileFormat::kNpy;
  }
  if (contents.starts_with("PK\x03\x04")) {
    return FileFormat::kNpz;
  }
  const std::string name = detail::lower_case(source);
  const auto* known =
      std::ranges::find_if(kSuffixes, [&](const auto& entry) { return name.ends_with(entry.first); });
  return known != kSuffixes.end() ? known->second : format_of_text(contents);
}

/// An option that is silently ignored would leave the user believing in it.
void note_idle_options(FileFormat format, const ReadOptions& options, Report& report) {
  const bool is_table = format == FileFormat::kTable;
  const bool is_archive = format == FileFormat::kNpz;
  for (const auto& [name, is_given, applies] :
       {std::tuple{"--wide", options.wide == true, is_table},
        {"--id-column", options.id_column.has_value(), is_table},
        {"--time-column", options.time_column.has_value(), is_table || is_archive},
        {"--label-column", options.label_column.has_value(), is_table || is_archive},
        {"--lines", options.first_line || options.last_line, is_table},
        {"--axes", !options.axes.empty(), is_archive || format == FileFormat::kNpy},
        {"--arrays", !options.arrays.empty(), is_archive}}) {
    if (is_given && !applies) {
      report.note(fmt::format("{} has no effect on this kind of file", name));
    }
  }
}

PathSet paths_in(std::string contents, FileFormat format, const ReadOptions& options, Report& report) {
  if (contents.size() > detail::most_file_bytes()) {
    report.refuse("this is more than " + detail::file_limit_text(), ErrorKind::kTooLarge);
  }
  if (contents.empty()) {
    report.refuse("the file is empty");
  }
  note_idle_options(format, options, report);
  if (format == FileFormat::kNpy || format == FileFormat::kNpz) {
    return (format == FileFormat::kNpy ? detail::read_npy : detail::read_npz)(contents, options, report);
  }
  if (contents.find('\0') != std::string::npos) {
    report.refuse("this is not UTF-8 text; save it as CSV in UTF-8");
  }
  switch (format) {
    case FileFormat::kTs:
      return detail::read_ts(contents, options, report);
    case FileFormat::kArff:
      return detail::read_arff(contents, options, report);
    case FileFormat::kGpx:
      return detail::read_gpx(contents, options, report);
    default:
      return detail::read_table(std::move(contents), options, report);
  }
}

void parse_into(ReadResult& result, std::string contents, const std::string& source,
                const ReadOptions& options, const Progress& progress) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  contents.erase(0, contents.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  Report report(source, result, progress);
  const FileFormat format = options.format ? *options.format : format_of(contents, source);
  result.findings.guesses.format = format;
  try {
    result.paths = paths_in(std::move(contents), format, options, report);
  } catch (const std::bad_alloc&) {
    report.refuse("there is not enough memory to read this", ErrorKind::kTooLarge);
  }
}

}  // namespace

std::string read_file(const std::filesystem::path& file, const Progress& progress) {
  const auto require_within_limit = [&, most = detail::most_file_bytes()](std::uintmax_t bytes) {
    if (bytes > most) {
      throw Error(ErrorKind::kTooLarge,
                  fmt::format("{} holds more than {}", file.string(), detail::file_limit_text()));
    }
  };
  std::string contents;
  std::error_code has_no_size;
  if (const std::uintmax_t size = std::filesystem::file_size(file, has_no_size); !has_no_size) {
    require_within_limit(size);
    contents.reserve(size + 1);  // A table is given a last line ending.
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.c_str(), "rbe"), std::fclose);
  std::array<char, 1 << 16> chunk{};
  while (stream && std::feof(stream.get()) == 0 && std::ferror(stream.get()) == 0) {
    const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), stream.get());
    require_within_limit(contents.size() + count);
    contents.append(chunk.data(), count);
    throw_if_cancelled(progress, 0);
  }
  if (!stream || std::ferror(stream.get()) != 0) {
    throw Error(ErrorKind::kBadInput,
                "cannot read " + file.string() + ": " + std::generic_category().message(errno));
  }
  return contents;
}

ReadResult read_paths(const std::filesystem::path& file, const ReadOptions& options,
                      const Progress& progress) {
  return parse_paths(read_file(file, progress), file.string(), options, progress);
}

ReadResult parse_paths(std::string contents, const std::string& source, const ReadOptions& options,
                       const Progress& progress) {
  ReadResult result;
  parse_into(result, std::move(contents), source, options, progress);
  return result;
}

ReadResult parse_table(std::string_view text, const std::string& source, const ReadOptions& options) {
  ReadOptions as_table = options;
  as_table.format = FileFormat::kTable;
  return parse_paths(std::string(text), source, as_table);
}

Inspection inspect_paths(std::string contents, const std::string& source, const ReadOptions& options,
                         const Progress& progress) {
  Inspection inspection;
  try {
    parse_into(inspection.result, std::move(contents), source, options, progress);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::kCancelled) {
      throw;
    }
    inspection.failure = error;
  }
  return inspection;
}

}  // namespace sigscope
