#include "solve/gram_source.hpp"

namespace sigscope::detail {
namespace {

template <class Value>
BatchView<Value> part_of(const BatchView<Value>& array, const BatchRange& range) {
  return {array.row(range.first_pair, range.first_row) + range.first_column, array.row_stride,
          array.pair_stride};
}

void copy_range(Backend& backend, const BatchView<double>& target, const BatchView<const double>& source,
                const BatchRange& range) {
  const auto bytes = [](std::int64_t entries) { return static_cast<std::size_t>(entries) * sizeof(double); };
  backend.begin_phase(Phase::kTransfer);
  // Several pairs are whole matrices, so their rows follow each other evenly.
  backend.copy({target.data, bytes(target.row_stride), source.data, bytes(source.row_stride),
                bytes(range.columns), static_cast<std::size_t>(range.pairs * range.rows)});
}

}  // namespace

BatchView<double> Stage::reserve(const BatchRange& range) {
  if (range.entries() > capacity_) {
    buffer_.reset();
    buffer_ = backend_.allocate<double>(range.entries());
    capacity_ = range.entries();
  }
  view_ = {buffer_.get(), range.columns, range.rows * range.columns};
  return view_;
}

void Stage::fetch(const BatchView<const double>& array, const BatchRange& range) {
  copy_range(backend_, reserve(range), part_of(array, range), range);
}

void Stage::deliver(const BatchView<double>& array, const BatchRange& range) {
  copy_range(backend_, part_of(array, range), contents(), range);
}

void MatrixSource::load(const BatchRange& range, Block& block) {
  if (!in_place_) {
    stage_.fetch(gram_, range);
  }
  block.gram = in_place_ ? part_of(gram_, range) : stage_.contents();
}

SinkView MatrixSink::open(const BatchRange& range, bool revisit) {
  if (!in_place_ && revisit) {
    stage_.fetch({array_.data, array_.row_stride, array_.pair_stride}, range);
  }
  return {in_place_ ? part_of(array_, range) : stage_.reserve(range), revisit};
}

void MatrixSink::close(const BatchRange& range) {
  if (!in_place_) {
    stage_.deliver(array_, range);
  }
}

}  // namespace sigscope::detail
