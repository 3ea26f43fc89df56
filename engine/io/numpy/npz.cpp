// Which of an archive's arrays are paths, which their labels and which their times.
#include <fmt/format.h>

#include <algorithm>

#include "io/cell_text.hpp"
#include "io/numpy/archive.hpp"
#include "io/numpy/array_paths.hpp"
#include "io/readers.hpp"

namespace sigscope::detail {
namespace {

using Kind = NpyArray::Kind;

/// Of `y_train`, `y` and `_train`.
std::pair<std::string, std::string> parts_of(const std::string& name) {
  const std::size_t cut = std::min(name.find('_'), name.size());
  return {lower_case(name.substr(0, cut)), name.substr(cut)};
}

ColumnRole role_named(const std::string& name) {
  constexpr std::array kLabels{"y", "label", "labels", "class", "classes", "target", "targets"};
  constexpr std::array kTimes{"t", "time", "times", "date", "dates", "timestamp", "timestamps"};
  const std::string word = parts_of(name).first;
  if (std::ranges::count(kLabels, word) > 0) {
    return ColumnRole::kLabel;
  }
  return std::ranges::count(kTimes, word) > 0 ? ColumnRole::kTime : ColumnRole::kChannel;
}

class NpzReader {
 public:
  NpzReader(std::string_view bytes, const ReadOptions& options, Report& report)
      : entries_(unpack_arrays(bytes, report)), options_(options), report_(report) {
    Findings& findings = report.findings();
    findings.first_rows.resize(2);
    for (const ArchiveEntry& entry : entries_) {
      const NpyArray& array = arrays_.emplace_back(entry.bytes, "array " + quoted_cell(entry.name), report);
      findings.columns.push_back({entry.name});
      findings.first_rows[0].push_back(array.shape_text());
      findings.first_rows[1].push_back(array.contents().substr(0, array.contents().find_first_of(",;")));
    }
  }

  PathSet read() {
    const std::vector<std::size_t> chosen = choose_paths();
    labels_ = candidates(ColumnRole::kLabel, options_.label_column);
    times_ = candidates(ColumnRole::kTime, options_.time_column);
    PathCollector collector(options_, report_);
    for (const std::size_t index : chosen) {
      collect(index, index == chosen.front(), chosen.size() > 1, collector);
    }
    note_unused();
    return collector.finish();
  }

 private:
  ColumnRole& role(std::size_t index) { return report_.findings().columns[index].role; }

  [[nodiscard]] bool is_given_as(const std::optional<std::string>& option, std::size_t index) const {
    return option && report_.optional_column_called(*option) == index;
  }

  /// A `y` beside a one-dimensional `x` is a series like it, and no labels.
  std::vector<std::size_t> choose_paths() {
    std::vector<std::size_t> chosen(options_.arrays.size());
    std::ranges::transform(options_.arrays, chosen.begin(),
                           std::bind_front(&Report::column_called, &report_));
    const bool has_sets =
        std::ranges::any_of(arrays_, [](const NpyArray& array) { return array.shape().size() > 1; });
    for (std::size_t index = 0; index < arrays_.size() && options_.arrays.empty(); ++index) {
      const NpyArray& array = arrays_[index];
      const ColumnRole named = array.shape().size() == 1 && arrays_.size() > 1
                                   ? role_named(entries_[index].name)
                                   : ColumnRole::kChannel;
      const bool is_aside = named == ColumnRole::kTime || (named == ColumnRole::kLabel && has_sets) ||
                            array.kind() == Kind::kText || array.kind() == Kind::kDates ||
                            (array.shape().empty() && array.kind() == Kind::kNumbers);
      if (!is_aside && !is_given_as(options_.label_column, index) &&
          !is_given_as(options_.time_column, index)) {
        chosen.push_back(index);
      }
    }
    if (chosen.empty()) {
      report_.refuse("none of its arrays holds paths; --arrays names those that do");
    }
    for (const std::size_t index : chosen) {
      role(index) = ColumnRole::kChannel;
    }
    const auto is_unnamed = [&](std::size_t index) { return entries_[index].name.starts_with("arr_"); };
    if (chosen.size() > 1 && options_.arrays.empty() && !std::ranges::all_of(chosen, is_unnamed)) {
      report_.doubt(
          fmt::format("took paths from each of {} arrays (--arrays chooses among them)", chosen.size()));
    }
    return chosen;
  }

  std::vector<std::size_t> candidates(ColumnRole wanted, const std::optional<std::string>& option) {
    std::vector<std::size_t> found;
    if (const std::optional<std::size_t> given =
            option ? report_.optional_column_called(*option) : std::nullopt) {
      found.push_back(*given);
    }
    for (std::size_t index = 0; index < arrays_.size() && !option; ++index) {
      const bool has_kind =
          arrays_[index].kind() == (wanted == ColumnRole::kLabel ? Kind::kText : Kind::kDates);
      if (role(index) == ColumnRole::kUnused && (has_kind || role_named(entries_[index].name) == wanted)) {
        found.push_back(index);
      }
    }
    return found;
  }

  /// The labels or the times of an array: of the right length and, among several, with the same end to its
  /// name.
  [[nodiscard]] std::optional<std::size_t> companion(std::size_t owner, ColumnRole wanted,
                                                     std::int64_t length) const {
    const std::vector<std::size_t>& all = wanted == ColumnRole::kLabel ? labels_ : times_;
    const auto found = std::ranges::find_if(all, [&](std::size_t index) {
      const NpyArray& array = arrays_[index];
      const std::string ending = parts_of(entries_[index].name).second;
      return array.shape() == std::vector{length} && array.kind() != Kind::kUnreadable &&
             (wanted == ColumnRole::kLabel || array.kind() != Kind::kText) &&
             (ending.empty() || parts_of(entries_[owner].name).second.empty() ||
              ending == parts_of(entries_[owner].name).second);
    });
    return found != all.end() ? std::optional(*found) : std::nullopt;
  }

  const NpyArray* take_companion(std::size_t owner, ColumnRole wanted, std::int64_t length) {
    const bool is_label = wanted == ColumnRole::kLabel;
    const std::optional<std::size_t> index = companion(owner, wanted, length);
    if (index) {
      role(*index) = wanted;
      return &arrays_[*index];
    }
    if ((is_label ? options_.label_column : options_.time_column).value_or("0") != "0") {
      report_.refuse(fmt::format(
          "{} does not hold the {} of {}", arrays_[(is_label ? labels_ : times_).front()].subject(),
          counted(static_cast<std::size_t>(length), is_label ? "label" : "time"), arrays_[owner].subject()));
    }
    return nullptr;
  }

  void collect(std::size_t index, bool is_first, bool has_others, PathCollector& collector) {
    const NpyArray& array = arrays_[index];
    const bool has_label_per_row = options_.axes.empty() && array.shape().size() == 2 &&
                                   companion(index, ColumnRole::kLabel, array.shape().front());
    const ArrayOfPaths paths(
        array, has_label_per_row ? std::vector{Axis::kPaths, Axis::kPoints} : options_.axes, report_);
    if (is_first) {
      paths.state_axes(options_.axes.empty());
      report_.findings().has_doubts |= has_label_per_row;
    }
    const std::string& name = entries_[index].name;
    const std::string prefix = has_others ? name + '/' : "";
    paths.collect(collector, paths.has(Axis::kPaths) ? prefix : name,
                  take_companion(index, ColumnRole::kLabel, paths.length(Axis::kPaths)),
                  take_companion(index, ColumnRole::kTime, paths.length(Axis::kPoints)));
  }

  void note_unused() {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < arrays_.size() && options_.arrays.empty(); ++index) {
      if (role(index) == ColumnRole::kUnused) {
        names.push_back(quoted_cell(entries_[index].name));
      }
    }
    if (!names.empty()) {
      report_.doubt(fmt::format("left out {}, as neither paths nor labels or times that fit them",
                                fmt::join(names, ", ")));
    }
  }

  std::vector<ArchiveEntry> entries_;
  std::vector<NpyArray> arrays_;
  const ReadOptions& options_;
  Report& report_;
  std::vector<std::size_t> labels_;
  std::vector<std::size_t> times_;
};

}  // namespace

PathSet read_npz(std::string_view bytes, const ReadOptions& options, Report& report) {
  return NpzReader(bytes, options, report).read();
}

}  // namespace sigscope::detail
