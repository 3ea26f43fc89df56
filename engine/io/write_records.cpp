// Tables of named figures: a result with its settings, and timings.
#include <fmt/format.h>

#include <utility>
#include <vector>

#include "sigscope/write.hpp"

namespace sigscope {
namespace {

class Record {
 public:
  template <class Value>
  void add(std::string name, const Value& value) {
    fields_.emplace_back(std::move(name), fmt::format("{}", value));
  }
  void add(std::string name, const std::optional<double>& value) {
    add(std::move(name), value ? fmt::format("{}", *value) : "");
  }

  void write(Output& output, bool with_header) const {
    CsvWriter csv(output);
    for (const auto part : {&Field::first, &Field::second}) {
      if (with_header || part == &Field::second) {
        for (const Field& field : fields_) {
          csv.text(field.*part);
        }
        csv.end_row();
      }
    }
  }

 private:
  using Field = std::pair<std::string, std::string>;
  std::vector<Field> fields_;
};

/// Under the names of the command line's options.
void add_settings(Record& record, const Options& options) {
  record.add("order_x", options.order_x);
  record.add("order_y", options.order_y);
  record.add("static", name_of(options.static_kernel.kind));
  record.add("sigma", options.static_kernel.sigma);
  record.add("alpha", options.static_kernel.alpha);
  record.add("gamma", options.static_kernel.gamma);
  record.add("power", options.static_kernel.power);
  record.add("log", options.transforms.log);
  record.add("rebase", options.transforms.rebase);
  record.add("standardize", options.transforms.standardize);
  record.add("scale", options.transforms.scale);
  record.add("basepoint", options.transforms.basepoint);
  record.add("lead_lag", options.transforms.lead_lag);
  record.add("time", options.transforms.time);
  record.add("time_weight", options.transforms.time_weight);
  record.add("solver", name_of(options.solver));
  record.add("degree", options.degree);
  record.add("precision", options.precision == Precision::kFloat32 ? 32 : 64);
}

}  // namespace

void write_result(Output& output, const Path& x, const Path& y, const Model& model,
                  const PairResult& result) {
  Record record;
  record.add("x", x.name);
  record.add("y", y.name);
  record.add("kernel", result.kernel);
  if (result.comparison) {
    record.add("similarity", result.comparison->similarity);
    record.add("distance", result.comparison->distance);
    record.add("kernel_xx", result.comparison->kernel_xx);
    record.add("kernel_yy", result.comparison->kernel_yy);
  }
  add_settings(record, model.options);
  record.add("device", result.summary.device_name);
  record.write(output, true);
}

void write_solver_runs(Output& output, std::span<const SolverRun> runs) {
  for (const SolverRun& run : runs) {
    Record record;
    record.add("kernel", run.kernel);
    record.add("error", run.error);
    record.add("total_ms", run.milliseconds);
    add_settings(record, run.options);
    record.add("device", run.device_name);
    record.write(output, &run == runs.data());
  }
}

void write_timings(Output& output, std::span<const Summary> runs) {
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const Summary& summary = runs[run];
    Record record;
    record.add("run", run + 1);
    record.add("device", summary.device_name);
    for (const Phase phase : kPhases) {
      record.add(fmt::format("{}_ms", name_of(phase)), summary.phase_milliseconds[phase]);
    }
    record.add("total_ms", summary.total_milliseconds);
    record.add("cells", summary.cells);
    record.add("cells_per_second", summary.cells_per_second());
    record.add("memory_bytes", summary.peak_bytes);
    record.write(output, run == 0);
  }
}

}  // namespace sigscope
