#include "sigscope/sets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/host_memory.hpp"
#include "model/diagnosis.hpp"
#include "model/lifted_set.hpp"
#include "paths/naming.hpp"
#include "sigscope/similarity.hpp"
#include "sigscope/text.hpp"
#include "spec/stages.hpp"

namespace sigscope {
namespace {

using detail::Batch;
using detail::GroupedSet;
using detail::Job;
using detail::LiftedSet;
using detail::PairList;

enum class Pairing { kAll, kSymmetric, kZipped };

/// Solves the pairs of a pairing, batch by batch, into a matrix.
class Pairs {
 public:
  Pairs(Job& job, LiftedSet& x, LiftedSet& y, Pairing pairing) : job_(job), x_(x), y_(y), pairing_(pairing) {}

  /// Has `solve` work in short runs, and show the matrix after each, with NaN where it is still to come.
  void watch(std::function<void(const RowMatrix&)> watcher) { watcher_ = std::move(watcher); }

  /// With weights, the sets' gradients are added to.
  RowMatrix solve(const RowMatrix& weights = {}) {
    weights_ = &weights;
    if (pairing_ == Pairing::kZipped) {
      values_.resize(std::max(x_.paths.size(), y_.paths.size()), 1);
      solve_zipped();
    } else {
      values_.resize(x_.paths.size(), y_.paths.size());
      if (watcher_) {
        values_.setConstant(NAN);
      }
      for (std::size_t row = 0; row < x_.features.size(); ++row) {
        for (std::size_t column = pairing_ == Pairing::kSymmetric ? row : 0; column < y_.features.size();
             ++column) {
          solve_groups(row, column);
        }
      }
    }
    return std::move(values_);
  }

 private:
  struct Entry {
    int row;
    int column;
  };

  void solve_groups(std::size_t x_group, std::size_t y_group) {
    const std::vector<int>& rows = x_.paths.groups()[x_group].members;
    const std::vector<int>& columns = y_.paths.groups()[y_group].members;
    const bool is_triangle = pairing_ == Pairing::kSymmetric && x_group == y_group;
    Batch batch{x_group, y_group};
    std::vector<Entry> entries;
    const std::size_t expected = (watcher_ ? 1 : rows.size()) * columns.size();
    batch.pairs.x.reserve(expected);
    batch.pairs.y.reserve(expected);
    entries.reserve(expected);
    const double pair_cells = cells_between(x_.paths.path(rows.back()), y_.paths.path(columns.back()));
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (std::size_t column = is_triangle ? row : 0; column < columns.size(); ++column) {
        batch.pairs.x.push_back(static_cast<int>(row));
        batch.pairs.y.push_back(static_cast<int>(column));
        entries.push_back({rows[row], columns[column]});
      }
      if (row + 1 == rows.size() ||
          (watcher_ && pair_cells * static_cast<double>(entries.size()) > cells_per_run())) {
        solve_into(batch, entries);
        batch.pairs = {};
        entries.clear();
      }
    }
  }

  /// Some tens of milliseconds of work.
  [[nodiscard]] double cells_per_run() const { return job_.backend().device() == Device::kCuda ? 2e10 : 1e8; }

  void solve_zipped() {
    std::map<std::pair<std::size_t, std::size_t>, std::pair<PairList, std::vector<Entry>>> batches;
    for (int pair = 0; pair < values_.rows(); ++pair) {
      const auto [x_group, x_place] = x_.paths.place_of(pair % x_.paths.size());
      const auto [y_group, y_place] = y_.paths.place_of(pair % y_.paths.size());
      auto& [pairs, entries] = batches[{x_group, y_group}];
      pairs.x.push_back(x_place);
      pairs.y.push_back(y_place);
      entries.push_back({pair, 0});
    }
    for (auto& [groups, batch] : batches) {
      solve_into({groups.first, groups.second, std::move(batch.first)}, batch.second);
    }
  }

  void solve_into(const Batch& batch, const std::vector<Entry>& entries) {
    const auto is_mirrored = [&](const Entry& entry) {
      return pairing_ == Pairing::kSymmetric && entry.row != entry.column;
    };
    std::vector<double> weights(weights_->size() > 0 ? entries.size() : 0);
    for (std::size_t pair = 0; pair < weights.size(); ++pair) {
      const Entry& entry = entries[pair];
      weights[pair] = (*weights_)(entry.row, entry.column) +
                      (is_mirrored(entry) ? (*weights_)(entry.column, entry.row) : 0);
    }
    const std::vector<double> values = solve_batch(job_, x_, y_, batch, weights);
    for (std::size_t pair = 0; pair < values.size(); ++pair) {
      values_(entries[pair].row, entries[pair].column) = values[pair];
      if (is_mirrored(entries[pair])) {
        values_(entries[pair].column, entries[pair].row) = values[pair];
      }
    }
    if (watcher_) {
      watcher_(values_);
    }
  }

  Job& job_;
  LiftedSet& x_;
  LiftedSet& y_;
  Pairing pairing_;
  const RowMatrix* weights_ = nullptr;
  std::function<void(const RowMatrix&)> watcher_;
  RowMatrix values_;
};

class SetSolver {
 public:
  SetSolver(std::span<const Path> x, std::span<const Path> y, Pairing pairing, const Model& model,
            const SetRequest& request, const Progress& progress)
      : x_(x), y_(y), pairing_(pairing), model_(model), request_(request), progress_(progress) {}

  SetResult run() {
    return detail::surviving_the_gpu(model_.options, [this] { return run_on_one_device(); });
  }

 private:
  SetResult run_on_one_device() {
    const auto start = std::chrono::steady_clock::now();
    check_arguments();
    const GroupedSet x_paths(x_, model_, model_.options.order_x);
    const std::optional<GroupedSet> own_y =
        is_symmetric() ? std::nullopt : std::optional(GroupedSet(y_, model_, model_.options.order_y));
    const GroupedSet& y_paths = own_y ? *own_y : x_paths;
    const double cells = x_paths.total_steps() * y_paths.total_steps() / pairs_left_out();
    const bool has_weights = request_.weights.size() > 0;
    Job job(model_.options, cells, progress_, request_.normalize && has_weights ? cells : 0);
    LiftedSet x(job, x_paths);
    std::optional<LiftedSet> other;
    LiftedSet& y = own_y ? other.emplace(job, y_paths) : x;

    SetResult result;
    Pairs pairs(job, x, y, pairing_);
    if (request_.on_partial && !is_zipped()) {
      pairs.watch(watcher(job, x, y));
    }
    result.values = pairs.solve(request_.normalize ? RowMatrix() : request_.weights);
    require_finite(result.values.allFinite(), "a kernel");
    const std::vector<Warning> warnings = diagnose(x_paths.roughest(), y_paths.roughest(), result.values);
    if (request_.normalize) {
      normalize(job, x, y, result.values);
    }
    if (has_weights) {
      result.gradients_x = pulled_back(x_, x);
      result.gradients_y = own_y ? pulled_back(y_, y) : std::vector<Eigen::MatrixXd>();
    }
    result.summary = job.summary(warnings);
    result.summary.total_milliseconds = detail::milliseconds_since(start);
    return result;
  }

  [[nodiscard]] bool is_symmetric() const { return pairing_ == Pairing::kSymmetric; }
  [[nodiscard]] bool is_zipped() const { return pairing_ == Pairing::kZipped; }
  /// About how many of all possible pairs there are for each that is solved.
  [[nodiscard]] double pairs_left_out() const {
    const double for_gram = is_symmetric() ? 2 : 1;
    return is_zipped() ? static_cast<double>(std::min(x_.size(), y_.size())) : for_gram;
  }

  void check_arguments() const {
    model_.options.validate();
    if (x_.empty() || y_.empty()) {
      throw Error(ErrorKind::kBadInput, "there are no paths");
    }
    detail::require_same_channels(x_.front(), y_.front());
    if (is_zipped() && x_.size() != y_.size() && x_.size() > 1 && y_.size() > 1) {
      throw Error(
          ErrorKind::kBadInput,
          fmt::format("sets are paired in order, but X holds {} paths and Y holds {}", x_.size(), y_.size()));
    }
    if (is_symmetric() && model_.options.order_x != model_.options.order_y) {
      throw Error(ErrorKind::kInvalidOption,
                  "the Gram matrix of one set needs the same order for both paths");
    }
    const Eigen::Index rows = is_zipped() ? std::max(std::ssize(x_), std::ssize(y_)) : std::ssize(x_);
    const Eigen::Index columns = is_zipped() ? 1 : std::ssize(y_);
    if (request_.weights.size() > 0 &&
        (request_.weights.rows() != rows || request_.weights.cols() != columns)) {
      throw Error(ErrorKind::kInvalidOption,
                  fmt::format("the weights must be {} x {}, like the values", rows, columns));
    }
    detail::require_room_for_matrix("matrix", rows, columns);
  }

  void require_finite(bool finite, const char* what) const {
    if (!finite) {
      throw detail::overflow_error(what, x_, y_, model_, progress_);
    }
  }

  /// Judges the sets by their roughest paths and their most extreme kernel.
  [[nodiscard]] std::vector<Warning> diagnose(int row, int column, const RowMatrix& values) const {
    const Path& x = x_[static_cast<std::size_t>(row)];
    const Path& y = y_[static_cast<std::size_t>(column)];
    return detail::diagnose(x, y, model_, {x, y, model_}, 1 + (values.array() - 1).abs().maxCoeff(),
                            request_.normalize);
  }

  [[nodiscard]] std::function<void(const RowMatrix&)> watcher(Job& job, LiftedSet& x, LiftedSet& y) const {
    const auto norms_of = [&](LiftedSet& set, std::span<const Path> paths) -> RowMatrix {
      return request_.normalize ? RowMatrix(own_kernels(job, set, paths).cwiseSqrt())
                                : RowMatrix(RowMatrix::Ones(std::ssize(paths), 1));
    };
    const RowMatrix rows = norms_of(x, x_);
    return [this, rows, columns = is_symmetric() ? rows : norms_of(y, y_)](const RowMatrix& values) {
      request_.on_partial([&](Eigen::Index row, Eigen::Index column) {
        return values(row, column) / rows(row) / columns(column);
      });
    };
  }

  [[nodiscard]] RowMatrix own_kernels(Job& job, LiftedSet& set, std::span<const Path> paths) const {
    RowMatrix kernels = Pairs(job, set, set, Pairing::kZipped).solve();
    require_positive(kernels, paths);
    return kernels;
  }

  void require_positive(const RowMatrix& kernels, std::span<const Path> paths) const {
    require_finite(kernels.allFinite(), "a path's kernel with itself");
    Eigen::Index index = 0;
    if (const double least = kernels.col(0).minCoeff(&index); least <= 0) {
      const Path& path = paths[static_cast<std::size_t>(index)];
      const Warning cause = detail::not_positive("the kernel of " + detail::mention(path) + " with itself",
                                                 least, model_, {path, path, model_});
      throw Error(ErrorKind::kNumerical, "there is no similarity: " + cause.message, cause.remedy);
    }
  }

  void normalize(Job& job, LiftedSet& x, LiftedSet& y, RowMatrix& values) const {
    const RowMatrix xx = is_symmetric() ? RowMatrix(values.diagonal()) : own_kernels(job, x, x_);
    require_positive(xx, x_);
    const RowMatrix yy = is_symmetric() ? xx : own_kernels(job, y, y_);
    const Eigen::Index rows = values.rows();
    const Eigen::Index columns = values.cols();
    const std::int64_t y_step = yy.size() > 1 ? 1 : 0;
    const KernelTriple<const double> kernels{{values.data(), rows, columns},
                                             {xx.data(), rows, columns, xx.size() > 1 ? 1 : 0, 0},
                                             {yy.data(), rows, columns, is_zipped() ? y_step : 0, y_step}};
    if (request_.weights.size() > 0) {
      RowMatrix to_xy(rows, columns);
      RowMatrix to_xx(rows, columns);
      RowMatrix to_yy(rows, columns);
      similarity_backprop(
          kernels, {request_.weights.data(), rows, columns},
          {{to_xy.data(), rows, columns}, {to_xx.data(), rows, columns}, {to_yy.data(), rows, columns}});
      const auto per_path = [](const RowMatrix& shares, Eigen::Index paths) -> RowMatrix {
        return paths == 1 ? RowMatrix{{shares.sum()}} : RowMatrix(shares.rowwise().sum());
      };
      Pairs(job, x, y, pairing_).solve(to_xy);
      Pairs(job, x, x, Pairing::kZipped).solve(per_path(to_xx, xx.size()));
      Pairs(job, y, y, Pairing::kZipped)
          .solve(per_path(is_zipped() ? to_yy : RowMatrix(to_yy.transpose()), yy.size()));
    }
    similarity(kernels, {values.data(), rows, columns});
  }

  [[nodiscard]] std::vector<Eigen::MatrixXd> pulled_back(std::span<const Path> paths, LiftedSet& set) const {
    for (std::size_t index = 0; index < paths.size(); ++index) {
      set.gradients[index] = pull_back(paths[index], model_, set.gradients[index]);
      require_finite(set.gradients[index].allFinite(), "the gradient");
    }
    return std::move(set.gradients);
  }

  std::span<const Path> x_;
  std::span<const Path> y_;
  Pairing pairing_;
  const Model& model_;
  const SetRequest& request_;
  const Progress& progress_;
};

}  // namespace

SetResult solve_gram(std::span<const Path> x, std::span<const Path> y, const Model& model,
                     const SetRequest& request, const Progress& progress) {
  return SetSolver(x, y, Pairing::kAll, model, request, progress).run();
}

SetResult solve_gram(std::span<const Path> x, const Model& model, const SetRequest& request,
                     const Progress& progress) {
  return SetSolver(x, x, Pairing::kSymmetric, model, request, progress).run();
}

SetResult solve_zipped(std::span<const Path> x, std::span<const Path> y, const Model& model,
                       const SetRequest& request, const Progress& progress) {
  return SetSolver(x, y, Pairing::kZipped, model, request, progress).run();
}

int affordable_order(std::span<const Path> paths, const Transforms& transforms) {
  constexpr double kEnoughSteps = 64;
  constexpr double kMostCells = 1e10;
  double steps = 0;
  for (const Path& path : paths) {
    steps += static_cast<double>(transformed_length(path.length(), transforms) - 1);
  }
  int order = 0;
  // One order more doubles the steps, and half of the pairs are solved.
  while (steps > 0 && steps < kEnoughSteps * static_cast<double>(paths.size()) &&
         2 * steps * steps <= kMostCells) {
    steps *= 2;
    ++order;
  }
  return order;
}

}  // namespace sigscope
