#include "sigscope/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "sigscope/error.hpp"

namespace sigscope {
namespace {

constexpr std::size_t kBufferBytes = 1 << 16;
constexpr mode_t kReadWriteForAll = 0666;  // Less the umask.

}  // namespace

Output::Output() : name_("standard output"), descriptor_(dup(STDOUT_FILENO)) {}

Output::Output(const std::filesystem::path& file) : name_(file.string()) {
  struct stat existing{};
  const bool exists = stat(file.c_str(), &existing) == 0;
  if (exists && !S_ISREG(existing.st_mode)) {
    descriptor_ = open(file.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (!exists || access(file.c_str(), W_OK) == 0) {
    open_temporary(file);
  }
  if (descriptor_ < 0) {
    fail(errno);
  }
  if (exists && !temporary_.empty()) {
    fchmod(descriptor_, existing.st_mode & ACCESSPERMS);
  }
}

void Output::open_temporary(const std::filesystem::path& file) {
  std::error_code error;
  target_ = std::filesystem::weakly_canonical(file, error);  // So that a link is followed and not replaced.
  if (error) {
    fail(error.value());
  }
  temporary_ = target_.parent_path() / fmt::format(".sigscope-{:08x}.tmp", std::random_device()());
  // A file without a name leaves nothing behind, however the process ends. Not every file system has them,
  // and naming one needs /proc.
  if (access("/proc/self/fd", F_OK) == 0) {
    descriptor_ =
        open((temporary_.parent_path() / ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, kReadWriteForAll);
  }
  is_unnamed_ = descriptor_ >= 0;
  if (!is_unnamed_) {
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, kReadWriteForAll);
  }
}

Output::~Output() {
  if (descriptor_ >= 0) {
    close(descriptor_);
  }
  if (!temporary_.empty()) {
    unlink(temporary_.c_str());
  }
}

void Output::write(std::string_view bytes) {
  buffer_ += bytes;
  size_ += bytes.size();
  if (buffer_.size() >= kBufferBytes) {
    flush();
  }
}

void Output::write_at(std::uintmax_t offset, std::string_view bytes) {
  flush();
  while (!bytes.empty()) {
    const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written < 0 && errno != EINTR) {
      fail(errno);
    }
    offset += written < 0 ? 0 : static_cast<std::size_t>(written);
    bytes.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
  }
}

void Output::flush() {
  for (std::string_view rest = buffer_; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written < 0 && errno != EINTR) {
      fail(errno);
    }
    rest.remove_prefix(written < 0 ? 0 : static_cast<std::size_t>(written));
  }
  buffer_.clear();
}

void Output::commit() {
  flush();
  const bool replaces = !temporary_.empty();
  const auto give_name = [&] {
    return linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", descriptor_).c_str(), AT_FDCWD,
                  temporary_.c_str(), AT_SYMLINK_FOLLOW);
  };
  if ((replaces && fsync(descriptor_) != 0) || (is_unnamed_ && give_name() != 0) ||
      close(std::exchange(descriptor_, -1)) != 0 ||
      (replaces && rename(temporary_.c_str(), target_.c_str()) != 0)) {
    fail(errno);
  }
  temporary_.clear();
}

std::optional<std::uintmax_t> Output::free_bytes() const {
  std::error_code error;
  const std::filesystem::space_info space = std::filesystem::space(temporary_.parent_path() / ".", error);
  return error || temporary_.empty() ? std::nullopt : std::optional(space.available);
}

void Output::fail(int error_number) const {
  throw Error(ErrorKind::kOutput,
              fmt::format("cannot write {}: {}", name_, std::generic_category().message(error_number)));
}

}  // namespace sigscope
