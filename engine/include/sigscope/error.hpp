#pragma once

#include <new>
#include <optional>
#include <stdexcept>
#include <string>

namespace sigscope {

/// The change of options that would cure a warning or an error. Empty members stay as they are.
struct Remedy {
  std::optional<int> order{};  ///< For both paths.
  std::optional<double> scale{};
  bool auto_scale = false;
  bool standardize = false;
  bool time = false;
  bool automatic = false;  ///< That solver, in place of the order or degree given.

  [[nodiscard]] bool empty() const { return *this == Remedy(); }
  bool operator==(const Remedy&) const = default;
};

/// The values are the command line's exit statuses.
enum class ErrorKind {
  kInvalidOption = 2,
  kBadInput = 3,
  kTooLarge = 4,
  kNumerical = 5,
  kDevice = 6,
  kOutput = 7,
  kCancelled = 8,
};

/// What the C++ API throws. The message names the cause and is fit to show to a user.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message, const Remedy& remedy = {})
      : std::runtime_error(message), kind_(kind), remedy_(remedy) {}

  [[nodiscard]] ErrorKind kind() const { return kind_; }
  [[nodiscard]] const Remedy& remedy() const { return remedy_; }

 private:
  ErrorKind kind_;
  Remedy remedy_;
};

/// An allocation that was refused before it was tried, with a message that gives its size.
class OutOfMemory : public std::bad_alloc {
 public:
  explicit OutOfMemory(const std::string& message) : message_(message) {}

  [[nodiscard]] const char* what() const noexcept override { return message_.what(); }

 private:
  std::runtime_error message_;  ///< Unlike a string, it is copied without allocating.
};

/// CUDA was asked for and is missing, or failed.
class CudaError : public Error {
 public:
  static constexpr int kNoDevice = 100;

  CudaError(int code, const std::string& message) : Error(ErrorKind::kDevice, message), code_(code) {}

  /// A `cudaError_t`.
  [[nodiscard]] int code() const { return code_; }

 private:
  int code_;
};

}  // namespace sigscope
