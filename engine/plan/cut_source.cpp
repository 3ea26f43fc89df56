#include "plan/cut_source.hpp"

#include <algorithm>
#include <cmath>

namespace sigscope::detail {
namespace {

constexpr int kStepsPerEntry = 8;

std::int64_t pieces_of(const SegmentShape& segment, double longest) {
  return static_cast<std::int64_t>(std::fmax(1, std::ceil(segment.length / longest)));
}

}  // namespace

std::int64_t pieces_in(std::span<const SegmentShape> segments, double longest) {
  std::int64_t pieces = 0;
  for (const SegmentShape& segment : segments) {
    pieces += pieces_of(segment, longest);
  }
  return pieces;
}

void CutSide::add(int path, double longest_piece) {
  paths_.push_back(path);
  run_of_pair_.push_back(
      runs_.try_emplace({path, longest_piece}, static_cast<int>(runs_.size())).first->second);
}

void CutSide::send_to(Backend& backend, LiftedSet& set) {
  group_ = set.group(set.place_of(paths_.front()).group);
  for (const auto& [cut, run] : runs_) {
    pieces_ = std::max(pieces_, pieces_in(set.segments_of(cut.first), cut.second));
  }
  if (pieces_ > INT32_MAX) {
    throw Error(ErrorKind::kTooLarge, "the paths' segments are too long to solve; scale them down",
                {.auto_scale = true});
  }
  words_.resize(runs_.size() * static_cast<std::size_t>(group_.segments + 1 + pieces_));
  for (const auto& [cut, run] : runs_) {
    write_run(set.segments_of(cut.first), cut.second, run);
  }
  std::vector<int> places(paths_.size());
  std::ranges::transform(paths_, places.begin(), [&](int path) { return set.place_of(path).place; });
  places_ = backend.upload(places.data(), std::ssize(places));
  sent_words_ = backend.upload(words_.data(), std::ssize(words_));
  sent_runs_ = backend.upload(run_of_pair_.data(), std::ssize(run_of_pair_));
}

void CutSide::write_run(std::span<const SegmentShape> segments, double longest_piece, int run) {
  int* first_pieces = words_.data() + run * (group_.segments + 1 + pieces_);
  int* segment_of_piece = first_pieces + group_.segments + 1;
  std::fill_n(segment_of_piece, pieces_, static_cast<int>(group_.segments - 1));
  for (int number = 0; const SegmentShape& segment : segments) {
    const auto count = static_cast<int>(pieces_of(segment, longest_piece));
    std::fill_n(segment_of_piece + first_pieces[number], count, number);
    first_pieces[number + 1] = first_pieces[number] + count;
    ++number;
  }
}

CutSource::CutSource(Backend& backend, const StaticKernel& kernel, const CutSide& x, const CutSide& y)
    : backend_(backend),
      x_(x),
      y_(y),
      whole_(backend, kernel, x.side(), y.side()),
      whole_gradient_(backend, whole_),
      gram_(backend),
      gradient_(backend) {}

CutRanges CutSource::ranges_of(const BatchRange& cut) const {
  // A range of several pairs has their whole grams, which the first pair's pieces span as any other's do.
  const auto segments_under = [&](const Cuts& side, std::int64_t first, std::int64_t count) {
    const std::int64_t begin = side.segment_of(cut.first_pair, first);
    return std::pair(begin, side.segment_of(cut.first_pair, first + count - 1) + 1 - begin);
  };
  const auto [first_row, rows] = segments_under(x_.on_host(), cut.first_row, cut.rows);
  const auto [first_column, columns] = segments_under(y_.on_host(), cut.first_column, cut.columns);
  return {x_.on_back_end(),
          y_.on_back_end(),
          cut,
          {cut.first_pair, cut.pairs, first_row, rows, first_column, columns}};
}

void CutSource::load(const BatchRange& range, Block& block) {
  const CutRanges ranges = ranges_of(range);
  whole_.load(ranges.whole, block);
  for_each(backend_.workers(), range.entries(), SpreadGram{ranges, block.gram, gram_.reserve(range).data},
           kStepsPerEntry);
  block.gram = gram_.contents();
}

SinkView CutSource::open(const BatchRange& range, bool /*revisit*/) {
  return {gradient_.reserve(range), false};
}

void CutSource::close(const BatchRange& range) {
  const CutRanges ranges = ranges_of(range);
  double* whole = whole_gradient_.open(ranges.whole, false).entries.data;
  for_each(backend_.workers(), ranges.whole.entries(), GatherGram{ranges, gradient_.contents(), whole},
           kStepsPerEntry);
  whole_gradient_.close(ranges.whole);
}

}  // namespace sigscope::detail
