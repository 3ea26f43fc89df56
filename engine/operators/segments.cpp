// Segment ids, and the maximum over each segment. nvcc compiles this, through utilities.cu, in a build with
// CUDA.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "operators/each_index.hpp"
#include "sigscope/matrix_utilities.hpp"

namespace sigscope {
namespace {

using detail::Elements;
using detail::for_each_index;

constexpr std::int64_t kIdColumns = 3;
constexpr double kNoNumber = -std::numeric_limits<double>::infinity();

struct CreateIds {
  Elements<void> ids;
  std::int64_t start;
  std::int64_t last_feature;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::int64_t read(std::int64_t row) const { return start + row; }
  SIGSCOPE_HOST_DEVICE void write(std::int64_t row, std::int64_t id) const {
    ids.put(row * kIdColumns, id);
    ids.put(row * kIdColumns + 1, std::int64_t{0});
    ids.put(row * kIdColumns + 2, last_feature);
  }
};

struct OffsetIds {
  Elements<void> ids;
  std::int64_t columns;
  std::int64_t offset;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::int64_t read(std::int64_t row) const {
    return ids.at<std::int64_t>(row * columns);
  }
  SIGSCOPE_HOST_DEVICE void write(std::int64_t row, std::int64_t id) const {
    ids.put(row * columns, id + offset);
  }
};

template <class Target, class Source>
SIGSCOPE_HOST_DEVICE Target same_bits(Source source) {
  Target target;
  std::memcpy(&target, &source, sizeof(target));
  return target;
}

/// The maxima are kept as `ordered_key`s, which a GPU can raise atomically and in any order.
struct StartKeys {
  std::int64_t* keys;

  [[nodiscard]] static SIGSCOPE_HOST_DEVICE double read(std::int64_t) { return kNoNumber; }
  SIGSCOPE_HOST_DEVICE void write(std::int64_t index, double value) const {
    keys[index] = detail::ordered_key(same_bits<std::int64_t>(value));
  }
};

struct FinishKeys {
  const std::int64_t* keys;
  Elements<void> maxima;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE double read(std::int64_t index) const {
    return same_bits<double>(detail::ordered_key(keys[index]));
  }
  SIGSCOPE_HOST_DEVICE void write(std::int64_t index, double value) const { maxima.put(index, value); }
};

struct RaiseKeys {
  Elements<const void> input;
  std::int64_t columns;
  Elements<const void> ids;
  std::int64_t id_columns;
  std::int64_t offset;
  std::int64_t segments;
  std::int64_t* keys;  ///< The one after the maxima is raised by an id that is out of range.

  [[nodiscard]] SIGSCOPE_HOST_DEVICE double read(std::int64_t index) const { return input.at(index); }
  SIGSCOPE_HOST_DEVICE void write(std::int64_t index, double value) const {
    const std::int64_t row = index / columns;
    // Unsigned, so that an id below the first is out of range too.
    const auto id_of = [&](std::int64_t any) {
      return static_cast<std::uint64_t>(ids.at<std::int64_t>((offset + any) * id_columns));
    };
    const std::uint64_t segment = id_of(row) - id_of(0);
    if (const auto count = static_cast<std::uint64_t>(segments); segment >= count) {
      raise(keys[segments * columns], 0);
    } else if (!std::isnan(value)) {
      raise(keys[(static_cast<std::int64_t>(segment) - row) * columns + index],
            detail::ordered_key(same_bits<std::int64_t>(value)));
    }
  }

  static SIGSCOPE_HOST_DEVICE void raise(std::int64_t& highest, std::int64_t key) {
#ifdef __CUDA_ARCH__
    // Looking first spares a long segment from queueing for one address.
    if (key > __ldcg(&highest)) {
      atomicMax(reinterpret_cast<long long*>(&highest), static_cast<long long>(key));
    }
#else
    highest = std::max(highest, key);
#endif
  }
};

void require(bool holds, const std::string& fault) {
  if (!holds) {
    throw Error(ErrorKind::kInvalidOption, fault);
  }
}

detail::MatrixShape shape_of_ids(const Tensor& ids) {
  const detail::MatrixShape shape = detail::matrix_shape(ids.spec());
  require(shape.columns > 0, "there are no segment ids in " + ids.spec().text());
  return shape;
}

}  // namespace

Tensor create_seq_ids(std::int64_t rows, std::int64_t feature_length, ElementType type, std::int64_t start,
                      Memory memory) {
  require(feature_length >= 1, "the feature length must be at least 1");
  Tensor ids({{rows, kIdColumns}, type}, memory);
  for_each_index(memory, rows, CreateIds{detail::writable_elements_of(ids), start, feature_length - 1});
  return ids;
}

void offset_seq_ids(const Tensor& ids, std::int64_t offset) {
  const auto [rows, columns] = shape_of_ids(ids);
  for_each_index(ids.memory(), rows, OffsetIds{detail::writable_elements_of(ids), columns, offset});
}

Tensor reduce_max(const Tensor& input, const Tensor& seq_ids, std::int64_t offset,
                  const std::vector<std::int64_t>& shape) {
  const Memory memory = input.memory();
  Tensor maxima({shape, input.type()}, memory);
  const auto [rows, columns] = detail::matrix_shape(input.spec());
  const auto [id_rows, id_columns] = shape_of_ids(seq_ids);
  const auto [segments, result_columns] = detail::matrix_shape(maxima.spec());
  require(seq_ids.memory() == memory, "the input and its segment ids are not in the same memory");
  require(offset >= 0 && offset <= id_rows - rows, "the segment ids " + seq_ids.spec().text() +
                                                       ", from row " + std::to_string(offset) +
                                                       " on, do not cover " + input.spec().text());
  require(result_columns == columns,
          "the maxima of " + input.spec().text() + " cannot be " + maxima.spec().text());

  const Tensor scratch({{maxima.size() + 1}, ElementType::kInt64}, memory);
  auto* keys = static_cast<std::int64_t*>(scratch.writable_data());
  for_each_index(memory, scratch.size(), StartKeys{keys});
  for_each_index(memory, input.size(),
                 RaiseKeys{detail::elements_of(input), columns, detail::elements_of(seq_ids), id_columns,
                           offset, segments, keys});
  for_each_index(memory, maxima.size(), FinishKeys{keys, detail::writable_elements_of(maxima)});
  require(Tensor(keys + maxima.size(), {1}, memory).values<std::int64_t>().front() < 0,
          "a segment id is not among the " + std::to_string(segments) + " from the first row's on");
  return maxima;
}

}  // namespace sigscope
