#include "solve/solver.hpp"

#include <algorithm>
#include <cmath>

#include "solve/level_blocks.hpp"
#include "solve/partition.hpp"
#include "solve/whole_pairs.hpp"

namespace sigscope::detail {
namespace {

// Keeps shifts of an int defined. Every cell index within a block shifts to 0 at this order or any higher.
constexpr int kLargestShift = 30;

struct BlockIndex {
  std::int64_t down = 0;
  std::int64_t across = 0;
};

EdgeSizes edge_sizes_on(const Backend& backend, const Scheme& scheme) {
  return scheme.levels > 0 ? level_edge_sizes(scheme) : backend.edge_sizes(scheme);
}

/// The edges between the blocks of one pair: all of them, or just the two latest lines each way.
class EdgeLines {
 public:
  EdgeLines(Backend& backend, const Scheme& scheme, const Partition& partition, bool keep_all)
      : partition_(partition),
        sizes_(edge_sizes_on(backend, scheme)),
        top_lines_(lines(partition.blocks_down(), keep_all)),
        side_lines_(lines(partition.blocks_across(), keep_all)),
        tops_(backend.allocate<std::byte>(top_lines_ * partition.columns * top_bytes())),
        sides_(backend.allocate<std::byte>(side_lines_ * partition.rows * side_bytes())) {}

  [[nodiscard]] BlockEdges forward(const BlockIndex& block) const {
    return {top(block.down - 1, block), side(block.across - 1, block), top(block.down, block),
            side(block.across, block)};
  }
  [[nodiscard]] BlockEdges adjoint(const BlockIndex& block) const {
    return {top(block.down, block), side(block.across, block), top(block.down - 1, block),
            side(block.across - 1, block)};
  }

 private:
  static std::int64_t lines(std::int64_t blocks, bool keep_all) {
    return keep_all ? blocks - 1 : std::min<std::int64_t>(blocks - 1, 2);
  }
  [[nodiscard]] std::int64_t top_bytes() const { return static_cast<std::int64_t>(sizes_.top_bytes); }
  [[nodiscard]] std::int64_t side_bytes() const { return static_cast<std::int64_t>(sizes_.side_bytes); }

  /// Line n lies between blocks n and n + 1; the borders of the grid have none.
  [[nodiscard]] std::byte* top(std::int64_t line, const BlockIndex& block) const {
    if (line < 0 || line >= partition_.blocks_down() - 1) {
      return nullptr;
    }
    const std::int64_t entry =
        (line % top_lines_) * partition_.columns + block.across * partition_.block_columns;
    return tops_.get() + entry * top_bytes();
  }
  [[nodiscard]] std::byte* side(std::int64_t line, const BlockIndex& block) const {
    if (line < 0 || line >= partition_.blocks_across() - 1) {
      return nullptr;
    }
    const std::int64_t entry = (line % side_lines_) * partition_.rows + block.down * partition_.block_rows;
    return sides_.get() + entry * side_bytes();
  }

  Partition partition_;
  EdgeSizes sizes_;
  std::int64_t top_lines_;
  std::int64_t side_lines_;
  Buffer<std::byte> tops_;
  Buffer<std::byte> sides_;
};

/// The nodes that a run of cells owns: the one after each cell, and the grid's border if it starts there.
NodeAxis nodes_within(const NodeAxis& window, std::int64_t first_cell, std::int64_t cells, int split) {
  return {std::max(window.begin, first_cell == 0 ? 0 : (first_cell >> split) + 1),
          std::min(window.end, ((first_cell + cells) >> split) + 1)};
}

class BlockWalk {
 public:
  BlockWalk(Backend& backend, const Problem& problem, GramSource& source, const Outputs& outputs,
            const Progress& progress)
      : backend_(backend),
        problem_(problem),
        source_(source),
        outputs_(outputs),
        progress_(progress),
        partition_(choose_partition(backend, problem, source, outputs)),
        values_(backend, {outputs.values, 1, 1}),
        weights_(backend),
        level_weights_(backend.upload(problem.level_weights.data(), std::ssize(problem.level_weights))),
        blocks_(partition_.blocks_down() * partition_.blocks_across()) {
    const std::int64_t visits = outputs.gradient != nullptr ? 2 * blocks_ - 1 : blocks_;
    total_steps_ = divide_up(problem.pairs, partition_.block_pairs) * visits;
  }

  void run() {
    const bool gradient = outputs_.gradient != nullptr;
    const EdgeLines forward(backend_, problem_.scheme, partition_, gradient);
    if (problem_.scheme.is_checked) {
      backend_.fill(outputs_.estimates, 0,
                    problem_.pairs * std::int64_t{sizeof(ErrorEstimate) / sizeof(double)});
    }
    if (outputs_.levels.peaks != nullptr) {
      backend_.fill(outputs_.levels.peaks, 0, problem_.pairs * (problem_.scheme.levels + 1));
    }
    if (problem_.scheme.is_seeded) {
      const auto side_bytes = static_cast<std::int64_t>(edge_sizes_on(backend_, problem_.scheme).side_bytes);
      const auto words = divide_up<std::int64_t>(partition_.block_rows * side_bytes, sizeof(double));
      zero_sides_ = backend_.allocate<double>(words);
      backend_.fill(zero_sides_.get(), 0, words);
    }
    for (first_pair_ = 0; first_pair_ < problem_.pairs; first_pair_ += partition_.block_pairs) {
      for (std::int64_t block = 0; block < blocks_ - (gradient ? 1 : 0); ++block) {
        visit(block, forward, nullptr);
      }
      if (gradient) {
        const EdgeLines adjoint(backend_, problem_.scheme, partition_, false);
        for (std::int64_t block = blocks_ - 1; block >= 0; --block) {
          visit(block, forward, &adjoint);
        }
      }
    }
  }

  [[nodiscard]] const Partition& partition() const { return partition_; }
  [[nodiscard]] double fraction_done() const {
    return static_cast<double>(steps_done_) / static_cast<double>(total_steps_);
  }
  void advance(const EdgeLines& forward) { visit(steps_done_, forward, nullptr); }

 private:
  /// The last block is visited only once, in both directions at once.
  void visit(std::int64_t number, const EdgeLines& forward, const EdgeLines* adjoint) {
    report_progress();
    const BlockIndex index{number / partition_.blocks_across(), number % partition_.blocks_across()};
    const bool is_last = number == blocks_ - 1;
    const bool is_first_visit = adjoint == nullptr || is_last;
    Block block = block_at(index);
    const BatchRange entries = gram_range(block);
    const BatchRange per_pair{first_pair_, block.pairs, 0, 1, 0, 1};
    const BatchRange nodes = is_first_visit ? node_range(block) : BatchRange{};

    source_.load(entries, block);
    block.forward = forward.forward(index);
    if (!is_first_visit) {
      block.forward.top_out = block.forward.side_out = nullptr;
    }
    if (is_last && outputs_.values != nullptr) {
      block.values = values_.open(per_pair, false).entries.data;
    }
    if (nodes.entries() > 0) {
      block.nodes = outputs_.nodes->open(nodes);
    }
    if (adjoint != nullptr) {
      block.adjoint = adjoint->adjoint(index);
      block.adjoint.side_in = block.adjoint.side_in != nullptr ? block.adjoint.side_in : zero_sides_.get();
      block.gradient = outputs_.gradient->open(entries, ends_inside_gram_entry(block));
      block.weights = weights_of(per_pair);
    }

    problem_.scheme.levels > 0 ? solve_level_block(backend_, block, level_rows(), is_last)
                               : backend_.solve(block);

    if (nodes.entries() > 0) {
      outputs_.nodes->close(nodes);
    }
    if (adjoint != nullptr) {
      outputs_.gradient->close(entries);
    }
    if (block.values != nullptr) {
      values_.close(per_pair);
    }
  }

  [[nodiscard]] Block block_at(const BlockIndex& index) const {
    Block block;
    block.scheme = problem_.scheme;
    block.split = problem_.split;
    block.pairs = static_cast<int>(std::min(partition_.block_pairs, problem_.pairs - first_pair_));
    block.first_row = index.down * partition_.block_rows;
    block.first_column = index.across * partition_.block_columns;
    block.rows = static_cast<int>(std::min(partition_.block_rows, partition_.rows - block.first_row));
    block.columns =
        static_cast<int>(std::min(partition_.block_columns, partition_.columns - block.first_column));
    block.row_shift = std::min(problem_.row_order, kLargestShift);
    block.column_shift = std::min(problem_.column_order, kLargestShift);
    block.gram_scale = std::ldexp(problem_.gram_scale, -problem_.row_order - problem_.column_order);
    block.estimates = problem_.scheme.is_checked ? outputs_.estimates + first_pair_ : nullptr;
    if (problem_.scheme.is_seeded) {
      block.seeds = {outputs_.seeds.row(first_pair_, 0), outputs_.seeds.row_stride,
                     outputs_.seeds.pair_stride};
    }
    return block;
  }

  [[nodiscard]] BatchRange gram_range(const Block& block) const {
    return {first_pair_,
            block.pairs,
            block.first_row >> problem_.row_order,
            block.gram_rows(),
            block.first_column >> problem_.column_order,
            block.gram_columns()};
  }

  [[nodiscard]] BatchRange node_range(const Block& block) const {
    if (outputs_.nodes == nullptr) {
      return {};
    }
    const NodeAxis rows = nodes_within(outputs_.nodes->rows(), block.first_row, block.rows, block.split);
    const NodeAxis columns =
        nodes_within(outputs_.nodes->columns(), block.first_column, block.columns, block.split);
    return {first_pair_,   block.pairs,
            rows.begin,    std::max<std::int64_t>(0, rows.end - rows.begin),
            columns.begin, std::max<std::int64_t>(0, columns.end - columns.begin)};
  }

  /// If so, the backward pass has already been through the rest of that entry.
  [[nodiscard]] bool ends_inside_gram_entry(const Block& block) const {
    const auto is_inside = [](std::int64_t cell, int order) { return (cell >> order << order) != cell; };
    return is_inside(block.first_row + block.rows, problem_.row_order) ||
           is_inside(block.first_column + block.columns, problem_.column_order);
  }

  [[nodiscard]] LevelRows level_rows() const {
    LevelRows rows = outputs_.levels.from(first_pair_, problem_.scheme);
    rows.weights = level_weights_ ? level_weights_.get() : rows.weights;
    return rows;
  }

  const double* weights_of(const BatchRange& range) {
    if (outputs_.weights == nullptr) {
      return nullptr;
    }
    if (backend_.can_address(outputs_.weights)) {
      return outputs_.weights + range.first_pair;
    }
    weights_.fetch({outputs_.weights, 1, 1}, range);
    return weights_.contents().data;
  }

  void report_progress() {
    if (progress_) {
      if (steps_done_ > 0) {
        backend_.wait();
      }
      throw_if_cancelled(progress_, fraction_done());
    }
    ++steps_done_;
  }

  Backend& backend_;
  const Problem& problem_;
  GramSource& source_;
  const Outputs& outputs_;
  const Progress& progress_;
  Partition partition_;
  MatrixSink values_;
  Stage weights_;
  Buffer<double> level_weights_;
  Buffer<double> zero_sides_;  ///< For a seeded adjoint, in place of the border that stands for the kernel.
  std::int64_t blocks_;
  std::int64_t total_steps_ = 0;
  std::int64_t steps_done_ = 0;
  std::int64_t first_pair_ = 0;
};

}  // namespace

void solve(Backend& backend, const Problem& problem, GramSource& source, const Outputs& outputs,
           const Progress& progress) {
  source.prepare(problem.scheme, problem.row_order + problem.column_order > 0,
                 outputs.nodes == nullptr && outputs.gradient == nullptr);
  if (!solve_as_whole_pairs(backend, problem, source, outputs, progress)) {
    BlockWalk(backend, problem, source, outputs, progress).run();
  }
}

struct SteppedSolve::State {
  Backend& backend;
  Outputs outputs;
  Progress no_progress;
  BlockWalk walk;
  EdgeLines edges;

  State(Backend& device, const Problem& problem, GramSource& source, NodeSink& nodes)
      : backend(device),
        outputs{.nodes = &nodes},
        walk(backend, problem, source, outputs, no_progress),
        edges(backend, problem.scheme, walk.partition(), false) {}
};

SteppedSolve::SteppedSolve(Backend& backend, const Problem& problem, GramSource& source, NodeSink& nodes) {
  source.prepare(problem.scheme, true, false);
  state_ = std::make_unique<State>(backend, problem, source, nodes);
}

SteppedSolve::~SteppedSolve() = default;

void SteppedSolve::advance() {
  state_->walk.advance(state_->edges);
  state_->backend.wait();
}

double SteppedSolve::fraction_done() const {
  return state_->walk.fraction_done();
}

}  // namespace sigscope::detail
