// Arrays of any rank and element type, in host or device memory, for the array operators.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "sigscope/element_type.hpp"
#include "sigscope/entrywise.hpp"

namespace sigscope {

template <class Value>
  requires(std::is_arithmetic_v<Value> && sizeof(Value) <= sizeof(double))
constexpr ElementType element_type_of() {
  if constexpr (std::is_floating_point_v<Value>) {
    return sizeof(Value) == sizeof(double) ? ElementType::kFloat64 : ElementType::kFloat32;
  } else {
    const ElementType widest = std::is_signed_v<Value> ? ElementType::kInt64 : ElementType::kUint64;
    return static_cast<ElementType>(static_cast<int>(widest) + std::countl_zero(sizeof(Value)) -
                                    std::countl_zero(sizeof(double)));
  }
}

std::size_t size_of(ElementType type);

struct TensorSpec {
  std::vector<std::int64_t> shape{};  ///< Row-major, with no gaps. A scalar's is empty.
  ElementType type = ElementType::kFloat64;

  /// In elements. Throws `Error` for a negative length, or a size that overflows.
  [[nodiscard]] std::int64_t size() const;
  [[nodiscard]] std::size_t bytes() const { return static_cast<std::size_t>(size()) * size_of(type); }
  /// Such as "float64 (3, 2)".
  [[nodiscard]] std::string text() const;
  bool operator==(const TensorSpec&) const = default;
};

/// Copies share their elements. Device memory is allocated, copied and freed in the order of the default
/// stream.
class Tensor {
 public:
  /// Of no elements.
  Tensor() = default;
  /// Uninitialised. Throws `CudaError` for device memory if there is no GPU.
  explicit Tensor(TensorSpec spec, Memory memory = Memory::kHost);
  /// A view of the caller's memory, which can be written to unless it is const.
  template <class Value>
  Tensor(Value* data, std::vector<std::int64_t> shape, Memory memory = Memory::kHost)
      : spec_{std::move(shape), element_type_of<Value>()},
        memory_(memory),
        is_writable_(!std::is_const_v<Value>),
        data_(std::shared_ptr<void>(), const_cast<std::remove_const_t<Value>*>(data)) {}

  [[nodiscard]] const TensorSpec& spec() const { return spec_; }
  [[nodiscard]] const std::vector<std::int64_t>& shape() const { return spec_.shape; }
  [[nodiscard]] ElementType type() const { return spec_.type; }
  [[nodiscard]] std::int64_t size() const { return spec_.size(); }
  [[nodiscard]] Memory memory() const { return memory_; }
  [[nodiscard]] const void* data() const { return data_.get(); }
  /// Throws `Error` for a view of const memory.
  [[nodiscard]] void* writable_data() const;

  /// The same elements, of which there must be as many.
  [[nodiscard]] Tensor reshaped(std::vector<std::int64_t> shape) const;
  /// Into a tensor of the same spec, in either memory. One on the host can be read on return.
  void copy_to(const Tensor& target) const;
  [[nodiscard]] Tensor copied_to(Memory memory) const;
  /// Throws `Error` unless that is the elements' type.
  template <class Value>
  [[nodiscard]] std::vector<Value> values() const {
    std::vector<Value> result(static_cast<std::size_t>(size()));
    copy_to(Tensor(result.data(), shape()));
    return result;
  }

 private:
  TensorSpec spec_{{0}};
  Memory memory_ = Memory::kHost;
  bool is_writable_ = true;
  std::shared_ptr<void> data_;
};

}  // namespace sigscope
