#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace sigscope {

/// A file that appears whole or not at all: bytes go to a temporary neighbour, which `commit` moves into
/// place. Devices and pipes are written directly. Failures throw `Error`, naming the file and the cause.
class Output {
 public:
  /// Standard output.
  Output();
  explicit Output(const std::filesystem::path& file);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(std::string_view bytes);
  /// Overwrites, or writes beyond the end, without moving where `write` goes on. It needs a file with
  /// `free_bytes`.
  void write_at(std::uintmax_t offset, std::string_view bytes);
  /// How many bytes `write` has had.
  [[nodiscard]] std::uintmax_t size() const { return size_; }
  void commit();
  /// The room left on the file's disk; nothing for a device or pipe.
  [[nodiscard]] std::optional<std::uintmax_t> free_bytes() const;

 private:
  void open_temporary(const std::filesystem::path& file);
  void flush();
  [[noreturn]] void fail(int error_number) const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  bool is_unnamed_ = false;  ///< The temporary file, until it is committed.
  int descriptor_ = -1;
  std::string buffer_;
  std::uintmax_t size_ = 0;
};

}  // namespace sigscope
