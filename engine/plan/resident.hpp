// A caller's batch where a back end can reach it: in place if it can, and else packed and copied.
#pragma once

#include <span>
#include <vector>

#include "device/backend.hpp"
#include "sigscope/batch.hpp"

namespace sigscope::detail {

/// Copies through the back end's staging memory, and so without waiting.
template <class Value>
Buffer<Value> send(Backend& backend, const std::vector<Value>& values) {
  auto* staged = backend.staging<Value>(std::ssize(values));
  std::ranges::copy(values, staged);
  return backend.upload(staged, std::ssize(values));
}

/// Completes the work, and brings values of the back end's to the host.
template <class Value>
std::vector<Value> fetch(Backend& backend, const Value* values, std::int64_t count) {
  std::vector<Value> fetched(static_cast<std::size_t>(count));
  backend.copy(fetched.data(), values, count);
  backend.wait();
  return fetched;
}

class ResidentPaths {
 public:
  /// `order` lists the paths' numbers as `views` is to have them.
  ResidentPaths(Backend& backend, const PathBatch& batch, std::span<const int> order);

  /// In the back end's memory.
  [[nodiscard]] const PathView* views() const { return views_.get(); }

 private:
  Buffer<std::byte> copy_;
  Buffer<PathView> views_;
};

class ResidentGradients {
 public:
  /// The arguments must outlive it.
  ResidentGradients(Backend& backend, const GradientBatch& batch, std::span<const int> order);

  [[nodiscard]] const BasicPathView<void>* views() const { return views_.get(); }
  /// Brings what was written through the views to the caller's memory, if it is not there.
  void deliver();

 private:
  Backend& backend_;
  const GradientBatch& batch_;
  std::span<const int> order_;
  std::vector<std::int64_t> starts_;
  Buffer<std::byte> copy_;
  Buffer<BasicPathView<void>> views_;
};

}  // namespace sigscope::detail
