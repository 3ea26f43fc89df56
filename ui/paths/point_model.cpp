#include "ui/paths/point_model.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <algorithm>
#include <cmath>
#include <limits>

#include "sigscope/read.hpp"
#include "ui/model/dates.hpp"
#include "ui/model/pair/path_list_edits.hpp"
#include "ui/model/pair/projection.hpp"
#include "ui/style/number_box.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

int time_columns(const Path& path) {
  return path.times.empty() ? 0 : 1;
}

Eigen::MatrixXd table_of(const Path& path) {
  Eigen::MatrixXd table(path.length(), time_columns(path) + path.channels());
  table.rightCols(path.channels()) = path.points;
  std::ranges::copy(path.times, table.data());
  return table;
}

/// `path`, with the numbers of a table in its shape.
Path from_table(Path path, const Eigen::MatrixXd& table) {
  if (!path.times.empty()) {
    path.times.assign(table.col(0).begin(), table.col(0).end());
  }
  path.points = table.rightCols(path.channels());
  path.validate();
  return path;
}

/// Six digits, or enough for a thousandth of the mean step. All those of 0.1 + 0.2 would fill the table.
QString time_cell(const Path& path, int row, bool is_exact) {
  double time = path.times[static_cast<std::size_t>(row)];
  const double step = (path.times.back() - path.times.front()) / static_cast<double>(path.length());
  if (const double digits = std::ceil(std::log10(std::abs(time) / step)) + 3;
      !is_exact && !path.times_are_dates && digits < std::numeric_limits<double>::max_digits10) {
    time = number_text(time, static_cast<int>(std::max(digits, 6.0))).toDouble();
  }
  return is_exact ? time_text(path, time) : clock_text(path, time);
}

QString cell_text(const Path& path, int row, int column, bool is_exact) {
  if (column < time_columns(path)) {
    return time_cell(path, row, is_exact);
  }
  const double value = path.points(row, column - time_columns(path));
  if (is_exact) {
    return exact_text(value);
  }
  // A number cut short by its column would mislead.
  int digits = 6;
  while (digits > 1 && number_text(-std::abs(value), digits).size() > PointModel::kLongestNumber) {
    --digits;
  }
  return number_text(value, digits);
}

[[noreturn]] void refuse(const QString& reason) {
  throw Error(ErrorKind::kBadInput, reason.toStdString());
}

Path with_pasted(const Path& path, const PathSet& clipboard, const QPoint& corner, bool replaces) {
  if (clipboard.size() > 1) {
    refuse(PointModel::tr("the clipboard holds %1 paths; paste one at a time").arg(clipboard.size()));
  }
  Path pasted = clipboard.front();
  const Eigen::MatrixXd block = table_of(pasted);
  Eigen::MatrixXd table = table_of(path);
  if (replaces && (!pasted.times.empty() || block.cols() != table.cols())) {
    pasted.name = path.name;
    pasted.label = pasted.label.empty() ? path.label : pasted.label;
    pasted.channel_names = pasted.channel_names.empty() && pasted.channels() == path.channels()
                               ? path.channel_names
                               : pasted.channel_names;
    return pasted;
  }
  if (!pasted.times.empty() &&
      (corner.x() > 0 || path.times.empty() || path.times_are_dates != pasted.times_are_dates)) {
    refuse(PointModel::tr(
        "the clipboard has times, which these cells do not take; select all to replace the path"));
  }
  if (corner.x() + block.cols() > table.cols()) {
    refuse(PointModel::tr(
               "the clipboard has %1 columns, and there are %2 from here; select all to replace the path")
               .arg(block.cols())
               .arg(table.cols() - corner.x()));
  }
  if (corner.y() + block.rows() > table.rows() && block.cols() < table.cols()) {
    refuse(PointModel::tr("the clipboard reaches past the last point, and new points need all %1 columns")
               .arg(table.cols()));
  }
  table.conservativeResize(std::max(replaces ? 0 : table.rows(), corner.y() + block.rows()), Eigen::NoChange);
  table.block(corner.y(), corner.x(), block.rows(), block.cols()) = block;
  return from_table(path, table);
}

}  // namespace

PointModel::PointModel(Workbench& bench, QObject* parent)
    : QAbstractTableModel(parent),
      bench_(bench),
      path_(bench.document.state().paths.front().path),
      copying_(bench.jobs),
      pasting_(bench.jobs) {
  connect(&bench.view, &View::changed, this, &PointModel::follow);
  connect(&bench.solver, &LiveSolver::details_due, this, &PointModel::follow);
  connect(&bench.document, &Document::changed, this, [this] {
    if (!bench_.document.in_drag()) {
      follow();
    }
  });
}

void PointModel::follow() {
  const PathPointer& next = bench_.document.state().paths.at(bench_.view.state().current_path).path;
  if (next == path_) {
    return;
  }
  if (next->length() == path_->length() && next->channels() == path_->channels() &&
      next->name == path_->name && next->times.size() == path_->times.size() &&
      next->channel_names == path_->channel_names) {
    path_ = next;
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
  } else {
    beginResetModel();
    path_ = next;
    endResetModel();
  }
}

int PointModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(path_->length());
}

int PointModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : time_columns(*path_) + static_cast<int>(path_->channels());
}

QVariant PointModel::data(const QModelIndex& index, int role) const {
  if (role == Qt::DisplayRole || role == Qt::EditRole || role == Qt::ToolTipRole) {
    return cell_text(*path_, index.row(), index.column(), role != Qt::DisplayRole);
  }
  return role == Qt::TextAlignmentRole ? QVariant(Qt::AlignRight | Qt::AlignVCenter) : QVariant();
}

QVariant PointModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (role != Qt::DisplayRole) {
    return role == Qt::TextAlignmentRole ? QVariant(Qt::AlignRight | Qt::AlignVCenter) : QVariant();
  }
  if (orientation == Qt::Vertical) {
    return section;
  }
  return section < time_columns(*path_)
             ? tr("time")
             : QString::fromStdString(path_->channel_name(section - time_columns(*path_)));
}

Qt::ItemFlags PointModel::flags(const QModelIndex& /*index*/) const {
  return Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable;
}

bool PointModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
  const QString text = value.toString().trimmed();
  if (text != cell_text(*path_, index.row(), index.column(), true)) {
    edit(tr("Edit Point"), [&] {
      const bool is_date = index.column() == 0 && path_->times_are_dates;
      const std::optional<double> number = is_date ? typed_date(*path_, text) : typed_number(text);
      if (!number) {
        refuse((is_date ? tr("\"%1\" is not a date such as 2024-01-31")
                        : tr("\"%1\" is not a number such as 1234 or 1.234"))
                   .arg(text));
      }
      Eigen::MatrixXd table = table_of(*path_);
      table(index.row(), index.column()) = *number;
      return from_table(*path_, table);
    });
  }
  return true;
}

void PointModel::copy(const QRect& cells) {
  const auto as_text = [path = path_, cells](const Progress&) {
    QString text;
    for (int row = cells.top(); row <= cells.bottom(); ++row) {
      for (int column = cells.left(); column <= cells.right(); ++column) {
        text += cell_text(*path, row, column, true) + (column < cells.right() ? '\t' : '\n');
      }
    }
    return text;
  };
  copying_.submit(
      as_text, [](const Outcome<QString>& outcome) { QGuiApplication::clipboard()->setText(outcome.value); });
}

void PointModel::paste(const QString& text, const QPoint& corner, bool replaces) {
  const auto read = [=, path = path_](const Progress&) {
    ReadResult result = parse_table(text.toStdString(), "the clipboard", {.wide = false});
    result.paths = {with_pasted(*path, result.paths, corner, replaces)};
    return result;
  };
  pasting_.submit(read, [this, target = path_](const Outcome<ReadResult>& outcome) {
    const auto pasted = [&] {
      if (outcome.failure || target != path_) {
        throw outcome.failure.value_or(
            Error(ErrorKind::kCancelled, "the path changed before the paste was done"));
      }
      return outcome.value.paths.front();
    };
    edit(tr("Paste Points"), pasted, outcome.value.notes);
  });
}

void PointModel::insert_point_after(int row) {
  edit(tr("Insert Point"), [&] {
    if (row + 1 < rowCount()) {
      return with_point_inserted(*path_, row + 0.5);
    }
    // Another step like the last.
    Eigen::MatrixXd table = table_of(*path_);
    table.conservativeResize(row + 2, Eigen::NoChange);
    table.row(row + 1) = 2 * table.row(row) - table.row(std::max(row - 1, 0));
    return from_table(*path_, table);
  });
}

void PointModel::delete_points(const std::vector<bool>& is_dropped) {
  edit(tr("Delete Points"), [&] {
    std::vector<Eigen::Index> kept;
    for (std::size_t point = 0; point < is_dropped.size(); ++point) {
      if (!is_dropped[point]) {
        kept.push_back(static_cast<Eigen::Index>(point));
      }
    }
    if (kept.empty()) {
      refuse(tr("a path needs at least one point"));
    }
    return from_table(*path_, table_of(*path_)(kept, Eigen::indexing::all));
  });
}

void PointModel::edit(const QString& description, const std::function<Path()>& changed,
                      const std::vector<std::string>& notes) {
  try {
    DocumentState next = with_path(bench_.document.state(), bench_.view.state().current_path, changed());
    for (const std::string& note : notes) {
      next.notes.append(QString::fromStdString(note));
    }
    next.notes.removeDuplicates();
    bench_.document.edit(description, std::move(next));
  } catch (const Error& error) {
    emit refused(as_sentence(error.what()));
  }
}

}  // namespace sigscope::ui
