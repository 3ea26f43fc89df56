// The utilities that treat each element alone. nvcc compiles them, through utilities.cu, in a build with
// CUDA.
#include <cmath>

#include "operators/each_index.hpp"
#include "sigscope/matrix_utilities.hpp"

namespace sigscope {
namespace {

using detail::Elements;

/// Reads elements in their own type, so that a 64-bit integer keeps its digits.
template <class Source>
struct Reader {
  const Source* source;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE Source read(std::int64_t index) const { return source[index]; }
};

template <class Source>
struct Cast : Reader<Source> {
  Elements<void> target;

  SIGSCOPE_HOST_DEVICE void write(std::int64_t index, Source value) const { target.put(index, value); }
};

template <class Real>
struct Logistic : Reader<Real> {
  Real* target;

  SIGSCOPE_HOST_DEVICE void write(std::int64_t index, Real value) const {
    // An exponent that is never positive cannot overflow.
    const Real small = std::exp(-std::abs(value));
    target[index] = (value < 0 ? small : 1) / (1 + small);
  }
};

template <class Source>
struct Threshold : Reader<Source> {
  double least;
  std::int64_t columns;  ///< That share a flag, which starts as 0 unless there is just one.
  std::uint8_t* flags;

  SIGSCOPE_HOST_DEVICE void write(std::int64_t index, Source value) const {
    const bool is_reached = static_cast<double>(value) >= least;
    if (columns == 1) {
      flags[index] = is_reached ? 1 : 0;
    } else if (is_reached) {
      flags[index / columns] = 1;
    }
  }
};

struct Clear {
  std::uint8_t* flags;

  [[nodiscard]] static SIGSCOPE_HOST_DEVICE std::uint8_t read(std::int64_t) { return 0; }
  SIGSCOPE_HOST_DEVICE void write(std::int64_t index, std::uint8_t value) const { flags[index] = value; }
};

template <template <class> class Function, class Source, class... Arguments>
void map_as(const Tensor& input, const Arguments&... arguments) {
  detail::for_each_index(input.memory(), input.size(),
                         Function<Source>{{static_cast<const Source*>(input.data())}, arguments...});
}

template <template <class> class Function, class... Arguments>
void map_any(const Tensor& input, const Arguments&... arguments) {
  detail::visit_type(input.type(), [&](auto zero) { map_as<Function, decltype(zero)>(input, arguments...); });
}

template <class Real>
Tensor logistic_of(const Tensor& input) {
  Tensor output(input.spec(), input.memory());
  map_as<Logistic, Real>(input, static_cast<Real*>(output.writable_data()));
  return output;
}

}  // namespace

Tensor cast(const Tensor& input, ElementType type) {
  Tensor output({input.shape(), type}, input.memory());
  map_any<Cast>(input, detail::writable_elements_of(output));
  return output;
}

Tensor logits(const Tensor& input) {
  if (input.type() == ElementType::kFloat32) {
    return logistic_of<float>(input);
  }
  return logistic_of<double>(input.type() == ElementType::kFloat64 ? input
                                                                   : cast(input, ElementType::kFloat64));
}

Tensor threshold(const Tensor& input, double value, bool by_row) {
  const auto [rows, columns] =
      by_row ? detail::matrix_shape(input.spec()) : detail::MatrixShape{input.size(), 1};
  Tensor output({by_row ? std::vector<std::int64_t>{rows, 1} : input.shape(), ElementType::kUint8},
                input.memory());
  auto* flags = static_cast<std::uint8_t*>(output.writable_data());
  detail::for_each_index(input.memory(), columns == 1 ? 0 : rows, Clear{flags});
  map_any<Threshold>(input, value, columns, flags);
  return output;
}

}  // namespace sigscope
