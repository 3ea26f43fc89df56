#include <fmt/format.h>
#include <cmath>

#include "io/numpy/writer.hpp"
#include "sigscope/tables.hpp"

namespace sigscope {

Table& Table::start_row() {
  rows_.emplace_back();
  return *this;
}

Table& Table::add(std::string_view column, Cell cell) {
  if (rows_.empty()) {
    start_row();
  }
  if (rows_.size() == 1) {
    columns_.emplace_back(column);
  }
  rows_.back().push_back(std::move(cell));
  return *this;
}

Table& Table::add_settings(const Options& options) {
  const auto add_switch = [this](const char* column, bool is_on) { add(column, is_on ? "true" : "false"); };
  const StaticKernel& kernel = options.static_kernel;
  const Transforms& transforms = options.transforms;
  add("order_x", options.order_x).add("order_y", options.order_y);
  add("static", std::string(name_of(kernel.kind)));
  add("sigma", kernel.sigma).add("alpha", kernel.alpha).add("gamma", kernel.gamma).add("power", kernel.power);
  add_switch("log", transforms.log);
  add_switch("rebase", transforms.rebase);
  add_switch("standardize", transforms.standardize);
  add("scale", transforms.scale);
  add_switch("basepoint", transforms.basepoint);
  add_switch("lead_lag", transforms.lead_lag);
  add_switch("time", transforms.time);
  add("time_weight", transforms.time_weight);
  add("solver", std::string(name_of(options.solver))).add("degree", options.degree);
  add("precision", options.precision == Precision::kFloat32 ? 32 : 64);
  if (kernel.kind == StaticKernelKind::kFormula) {
    add("formula", kernel.formula.text());
  }
  if (transforms.standardize && !transforms.mean.empty()) {
    add("mean", fmt::to_string(fmt::join(transforms.mean, ",")));
    add("deviation", fmt::to_string(fmt::join(transforms.deviation, ",")));
  }
  return *this;
}

void Table::write(Output& output, Format format) const {
  if (!rows_.empty()) {
    format == Format::kNpy ? write_npy(output) : write_csv(output);
  }
}

void Table::write_csv(Output& output) const {
  CsvWriter csv(output);
  for (const std::string& column : columns_) {
    csv.text(column);
  }
  csv.end_row();
  for (const std::vector<Cell>& row : rows_) {
    for (const Cell& cell : row) {
      if (const auto* number = std::get_if<double>(&cell)) {
        std::isnan(*number) ? csv.text("") : csv.number(*number);
      } else if (const auto* text = std::get_if<std::string>(&cell)) {
        csv.text(*text);
      } else {
        csv.integer(std::get<std::int64_t>(cell));
      }
    }
    csv.end_row();
  }
}

void Table::write_npy(Output& output) const {
  std::vector<double> numbers;
  for (const std::vector<Cell>& row : rows_) {
    for (const Cell& cell : row) {
      if (const auto* number = std::get_if<double>(&cell)) {
        numbers.push_back(*number);
      } else if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
        numbers.push_back(static_cast<double>(*integer));
      }
    }
  }
  std::vector<std::int64_t> shape{std::ssize(rows_)};
  if (numbers.size() != rows_.size()) {
    shape.push_back(std::ssize(numbers) / std::ssize(rows_));
  }
  detail::write_npy_header(output, shape);
  detail::write_npy_values(output, numbers);
}

}  // namespace sigscope
