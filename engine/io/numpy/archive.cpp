#include "io/numpy/archive.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <array>
#include <memory>

namespace sigscope::detail {
namespace {

constexpr std::string_view kSuffix = ".npy";

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Archive open_archive(std::string_view bytes, const Report& report) {
  zip_error_t storage;
  zip_error_init(&storage);
  const std::unique_ptr<zip_error_t, decltype(&zip_error_fini)> error(&storage, zip_error_fini);
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, error.get());
  Archive archive(source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, error.get()) : nullptr,
                  zip_discard);
  if (!archive) {
    zip_source_free(source);
    report.refuse(fmt::format("the archive is damaged or cut short ({})", zip_error_strerror(error.get())));
  }
  return archive;
}

/// The size that the archive states is believed only as a limit, and memory is taken as the bytes come.
std::string inflated(zip_t* archive, const zip_stat_t& entry, std::size_t archive_bytes, Report& report) {
  constexpr std::size_t kBestDeflation = 1032;
  const auto refuse = [&](const char* cause) {
    report.refuse(fmt::format("{} in the archive cannot be unpacked ({})", quoted_cell(entry.name), cause));
  };
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive, entry.index, 0),
                                                                zip_fclose);
  if (!file) {
    refuse(zip_strerror(archive));
  }
  std::string bytes;
  bytes.reserve(std::min(entry.size, kBestDeflation * std::min<std::size_t>(entry.comp_size, archive_bytes)));
  std::array<char, 1 << 16> chunk;
  while (const zip_int64_t count = zip_fread(file.get(), chunk.data(), chunk.size())) {
    if (count < 0 || bytes.size() + static_cast<std::size_t>(count) > entry.size) {
      refuse(count < 0 ? zip_file_strerror(file.get()) : "it is larger than the archive says");
    }
    bytes.append(chunk.data(), static_cast<std::size_t>(count));
    report.advance(0, static_cast<std::size_t>(count));
  }
  return bytes;
}

}  // namespace

std::vector<ArchiveEntry> unpack_arrays(std::string_view bytes, Report& report) {
  const Archive archive = open_archive(bytes, report);
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
  std::vector<zip_stat_t> listed;
  double total_bytes = 0;
  for (zip_uint64_t index = 0; index < count; ++index) {
    if (zip_stat_t entry{}; zip_stat_index(archive.get(), index, 0, &entry) == 0 &&
                            std::string_view(entry.name).ends_with(kSuffix)) {
      listed.push_back(entry);
      total_bytes += static_cast<double>(entry.size);
    }
  }
  if (listed.empty()) {
    report.refuse(
        "this is a zip archive without NumPy arrays; unpack it or, if it is a spreadsheet, save it as CSV");
  }
  if (listed.size() < count) {
    report.note(fmt::format("left out {} in the archive whose name does not end in .npy",
                            counted(count - listed.size(), "file")));
  }
  if (total_bytes > static_cast<double>(most_file_bytes())) {
    report.refuse(fmt::format("the archive inflates to {}, which is more than {}", format_bytes(total_bytes),
                              file_limit_text()),
                  ErrorKind::kTooLarge);
  }
  std::vector<ArchiveEntry> entries;
  for (const zip_stat_t& entry : listed) {
    std::string_view name = entry.name;
    name.remove_suffix(kSuffix.size());
    entries.push_back({std::string(name), inflated(archive.get(), entry, bytes.size(), report)});
  }
  return entries;
}

}  // namespace sigscope::detail
