#include "layers/line_totals.hpp"

#include <limits>

#include "model/room.hpp"
#include "sigscope/broadcast_reduce.hpp"

namespace sigscope::detail {

LineTotals::LineTotals(const Region& region, Reduction reduction, int threads)
    : region_(region),
      reduction_(reduction),
      threads_(threads),
      of_rows_(allocate_matrix("profile", 2, region.rows.bins())),
      of_columns_(allocate_matrix("profile", 2, region.columns.bins())) {
  for (RowMatrix* totals : {&of_rows_, &of_columns_}) {
    totals->row(0).setConstant(reduction == Reduction::kMax ? std::numeric_limits<double>::lowest() : 0);
    totals->row(1).setZero();
  }
}

void LineTotals::add(std::int64_t row, std::int64_t first_column, std::span<const double> values) {
  constexpr std::size_t kEntriesPerBand = 1 << 20;
  if (row != band_region_.rows.end || first_column != band_region_.columns.begin ||
      std::ssize(values) != band_region_.columns.bins() || band_.size() >= kEntriesPerBand) {
    reduce_band();
    band_region_ = {{row, row}, {first_column, first_column + std::ssize(values)}};
  }
  band_.insert(band_.end(), values.begin(), values.end());
  ++band_region_.rows.end;
}

void LineTotals::reduce_band() {
  const bool is_max = reduction_ == Reduction::kMax;
  const Tensor band(band_.data(), {band_region_.rows.bins(), band_region_.columns.bins()});
  const auto reduce_into = [&](RowMatrix& totals, std::int64_t first, const TensorSpec& line) {
    const std::vector<Tensor> results = BroadcastReduce::create(
        {.threads = threads_}, {band.spec()}, {line, line}, 1, ElementType::kFloat64,
        "y1 = isfinite(x0); y0 = y1 ? x0 : w0",
        is_max ? "reduce_y0 = -DBL_MAX; reduce_y1 = 0" : "reduce_y0 = 0; reduce_y1 = 0",
        is_max ? "reduce_y0 = max(reduce_y0, y0); reduce_y1 += y1" : "reduce_y0 += y0; reduce_y1 += y1")(
        {band}, {is_max ? std::numeric_limits<double>::lowest() : 0});
    const auto values_of = [&](std::size_t index) {
      return Eigen::RowVectorXd::Map(static_cast<const double*>(results[index].data()), line.size());
    };
    auto part = totals.middleCols(first, line.size());
    part.row(0) = is_max ? part.row(0).cwiseMax(values_of(0)).eval() : (part.row(0) + values_of(0)).eval();
    part.row(1) += values_of(1);
  };
  if (!band_.empty()) {
    reduce_into(of_rows_, band_region_.rows.begin - region_.rows.begin, {{band_region_.rows.bins(), 1}});
    reduce_into(of_columns_, band_region_.columns.begin - region_.columns.begin,
                {{band_region_.columns.bins()}});
  }
  band_.clear();
}

ReducedLayer LineTotals::take() {
  reduce_band();
  const auto finished = [&](const RowMatrix& totals) {
    std::vector<double> figures(static_cast<std::size_t>(totals.cols()));
    std::transform(&totals(0, 0), &totals(1, 0), &totals(1, 0), figures.begin(),
                   [&](double total, double count) {
                     return count == 0 ? std::numeric_limits<double>::quiet_NaN()
                                       : total / (reduction_ == Reduction::kMean ? count : 1);
                   });
    return figures;
  };
  return {region_.rows.begin, region_.columns.begin, finished(of_rows_), finished(of_columns_)};
}

}  // namespace sigscope::detail
