#include "layers/layer_rows.hpp"

#include <algorithm>
#include <vector>

namespace sigscope::detail {
namespace {

/// Keeps a square grid's diagonal. Blocks off it store nothing, and only the diagonal leaves the device.
class DiagonalNodes final : public NodeSink {
 public:
  DiagonalNodes(Backend& backend, Eigen::ArrayXd& diagonal)
      : NodeSink({0, diagonal.size()}, {0, diagonal.size()}),
        backend_(backend),
        diagonal_(diagonal),
        stage_(backend) {}

  [[nodiscard]] double bytes_per_node() const override { return sizeof(double); }

  NodeTarget open(const BatchRange& range) override {
    part_ = {std::max(range.first_row, range.first_column),
             std::min(range.first_row + range.rows, range.first_column + range.columns)};
    if (part_.begin >= part_.end) {
      return {};
    }
    return {part_, part_, stage_.reserve({0, 1, 0, part_.bins(), 0, part_.bins()})};
  }

  void close(const BatchRange& /*range*/) override {
    if (part_.begin < part_.end) {
      const auto count = static_cast<std::size_t>(part_.bins());
      backend_.copy({&diagonal_[part_.begin], sizeof(double), stage_.contents().data,
                     (count + 1) * sizeof(double), sizeof(double), count});
    }
  }

 private:
  Backend& backend_;
  Eigen::ArrayXd& diagonal_;
  Stage stage_;
  NodeAxis part_;
};

/// Brings the part of each piece that lies in a region to the host, and hands on its rows.
class RunSink final : public ResultSink {
 public:
  RunSink(Backend& backend, const Region& region, const RunConsumer& consumer)
      : backend_(backend), region_(region), consumer_(consumer), stage_(backend) {}

  [[nodiscard]] double bytes_per_entry() const override { return 2 * sizeof(double); }

  SinkView open(const BatchRange& range, bool revisit) override {
    if (revisit) {
      throw Error(
          ErrorKind::kTooLarge,
          "the sensitivity is too large to store, and cannot be streamed at so high an order; lower it");
    }
    return {stage_.reserve(range)};
  }

  void close(const BatchRange& range) override {
    const std::int64_t top = std::max(range.first_row, region_.rows.begin);
    const std::int64_t left = std::max(range.first_column, region_.columns.begin);
    const std::int64_t rows = std::min(range.first_row + range.rows, region_.rows.end) - top;
    const std::int64_t columns = std::min(range.first_column + range.columns, region_.columns.end) - left;
    if (rows <= 0 || columns <= 0) {
      return;
    }
    const auto width = static_cast<std::size_t>(columns);
    part_.resize(static_cast<std::size_t>(rows) * width);
    backend_.copy({part_.data(), width * sizeof(double),
                   stage_.contents().row(0, top - range.first_row) + (left - range.first_column),
                   static_cast<std::size_t>(range.columns) * sizeof(double), width * sizeof(double),
                   static_cast<std::size_t>(rows)});
    backend_.wait();
    for (std::int64_t row = 0; row < rows; ++row) {
      consumer_(top + row, left, {part_.data() + row * columns, width});
    }
  }

 private:
  Backend& backend_;
  Region region_;
  const RunConsumer& consumer_;
  Stage stage_;
  std::vector<double> part_;
};

}  // namespace

GridRows::GridRows(const Options& options, const RefinedPair& pair, const GridPlan& plan,
                   const Region& region)
    : job_(options, pair.x, pair.y),
      problem_(job_.grid().problem(plan)),
      band_rows_{region.rows.begin, region.rows.begin},
      nodes_(job_.backend(), region.rows, region.columns,
             [this](const double* band, std::int64_t rows) {
               band_ = band;
               band_rows_ = {band_rows_.end, band_rows_.end + rows};
             }),
      solve_(job_.backend(), problem_, job_.grid().source(), nodes_) {}

Eigen::Map<const Eigen::ArrayXd> GridRows::row(std::int64_t index, const Progress& progress) {
  while (index >= band_rows_.end) {
    throw_if_cancelled(progress, fraction_done());
    solve_.advance();
  }
  const std::int64_t width = nodes_.columns().bins();
  return {band_ + (index - band_rows_.begin) * width, width};
}

Eigen::ArrayXd own_diagonal(const Options& options, const Refined& path, const Progress& progress) {
  Eigen::ArrayXd diagonal(path.steps() + 1);
  GridJob job(options, path, path, progress);
  DiagonalNodes nodes(job.backend(), diagonal);
  job.solve(job.plan(), {.nodes = &nodes});
  return diagonal;
}

void gram_runs(const Options& options, const RefinedPair& pair, const Region& region,
               const RunConsumer& consumer, const Progress& progress) {
  constexpr std::int64_t kEntriesPerBand = 1 << 22;
  const std::int64_t rows = region.rows.bins();
  const std::int64_t columns = region.columns.bins();
  const Refined x{pair.x.points};
  const Refined y{pair.y.points};
  GridJob job(options, x, y);
  RunSink sink(job.backend(), region, consumer);
  const std::int64_t band = std::max<std::int64_t>(1, kEntriesPerBand / columns);
  for (std::int64_t row = 0; row < rows; row += band) {
    throw_if_cancelled(progress, static_cast<double>(row) / static_cast<double>(rows));
    const BatchRange range{
        0, 1, region.rows.begin + row, std::min(band, rows - row), region.columns.begin, columns};
    job.backend().fill_gram(job.grid().source().lift_block(range), sink.open(range, false).entries);
    sink.close(range);
  }
}

void sensitivity_runs(const Options& options, const RefinedPair& pair, const Region& region,
                      const RunConsumer& consumer, const Progress& progress) {
  GridJob job(options, pair.x, pair.y, progress);
  RunSink sink(job.backend(), region, consumer);
  job.solve(job.gradient_plan(), {.gradient = &sink});
}

}  // namespace sigscope::detail
