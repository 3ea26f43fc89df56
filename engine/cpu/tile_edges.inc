// Part of cpu_solver.cpp: the states on the edges of tiles, for one direction of a cell.

/// The states along one kind of edge, for a run of pairs. Each pair has a line of them per row (or column) of
/// tiles and one after the last, or else a single line that each tile updates in place.
template <class Real, class State>
class EdgeStates {
 public:
  using Scalar = ScalarOf<Real>;
  static constexpr int kWords = kWordsIn<Real, State>;

  EdgeStates(const TileRange& range, int lines, int padded_length)
      : first_pair_(range.first_pair),
        pairs_(range.pairs),
        lines_(lines),
        line_words_(std::int64_t{padded_length} * kWords),
        words_(std::make_unique_for_overwrite<Scalar[]>(
            static_cast<std::size_t>(line_words_ * lines * pairs_))) {}

  /// Fills each pair's first line: the first `length` states from `incoming` if there is one, else `border`.
  void start(const State& border, const void* incoming, int length) {
    Scalar* first = at(first_pair_, 0, 0);
    for (std::int64_t word = 0; word < line_words_; ++word) {
      first[word] = word_of<Real>(border, static_cast<int>(word % kWords));
    }
    if (incoming != nullptr) {
      std::copy_n(static_cast<const Scalar*>(incoming), std::int64_t{length} * kWords, first);
    }
    for (int pair = 1; pair < pairs_; ++pair) {
      std::copy_n(first, line_words_, at(first_pair_ + pair, 0, 0));
    }
  }

  void finish(void* outgoing, int length) const {
    if (outgoing != nullptr) {
      std::copy_n(last_line(first_pair_), std::int64_t{length} * kWords, static_cast<Scalar*>(outgoing));
    }
  }

  [[nodiscard]] Scalar* at(int pair, int line, int position) const {
    const std::int64_t index = std::int64_t{pair - first_pair_} * lines_ + std::min(line, lines_ - 1);
    return words_.get() + index * line_words_ + std::int64_t{position} * kWords;
  }
  [[nodiscard]] const Scalar* last_line(int pair) const { return at(pair, lines_ - 1, 0); }

 private:
  int first_pair_;
  int pairs_;
  int lines_;
  std::int64_t line_words_;
  std::unique_ptr<Scalar[]> words_;
};

template <class Real, class Direction>
struct TileEdges {
  EdgeStates<Real, typename Direction::Top> tops;
  EdgeStates<Real, typename Direction::Side> sides;

  /// Only the forward direction can keep its edges.
  TileEdges(const Block& block, const Tiling& tiling, const TileRange& range, bool keep)
      : tops(range, keep ? range.down + 1 : 1, range.across * tiling.side()),
        sides(range, keep ? range.across + 1 : 1, range.down * tiling.side()) {
    const BlockEdges& edges = Direction::kReversed ? block.adjoint : block.forward;
    tops.start(Direction::border_top(), edges.top_in, block.columns);
    sides.start(Direction::border_side(), edges.side_in, block.rows);
  }

  void finish(const Block& block) const {
    const BlockEdges& edges = Direction::kReversed ? block.adjoint : block.forward;
    tops.finish(edges.top_out, block.columns);
    sides.finish(edges.side_out, block.rows);
  }
};
