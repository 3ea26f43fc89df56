// Turns exceptions into the C API's status codes.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <new>

#include "sigscope/c_api.h"
#include "sigscope/error.hpp"

namespace sigscope::detail {

/// A fixed array, so that reporting a failed allocation needs none.
inline thread_local std::array<char, 512> last_error{};

inline int report(int status, const char* message) noexcept {
  const std::size_t length = std::min(std::strlen(message), last_error.size() - 1);
  *std::copy_n(message, length, last_error.begin()) = '\0';
  return status;
}

template <class Call>
int status_of(Call call) noexcept {
  try {
    call();
    return report(SIGSCOPE_SUCCESS, "");
  } catch (const CudaError& error) {
    return report(SIGSCOPE_CUDA_ERROR_BASE + error.code(), error.what());
  } catch (const Error& error) {
    const bool invalid = error.kind() == ErrorKind::kInvalidOption || error.kind() == ErrorKind::kTooLarge;
    return report(invalid ? SIGSCOPE_INVALID_ARGUMENT : SIGSCOPE_FAILURE, error.what());
  } catch (const OutOfMemory& error) {
    return report(SIGSCOPE_OUT_OF_HOST_MEMORY, error.what());
  } catch (const std::bad_alloc&) {
    return report(SIGSCOPE_OUT_OF_HOST_MEMORY, "out of host memory");
  } catch (const std::exception& error) {
    return report(SIGSCOPE_FAILURE, error.what());
  } catch (...) {
    return report(SIGSCOPE_FAILURE, "unknown failure");
  }
}

}  // namespace sigscope::detail
