#include "ui/model/collection/set_exports.hpp"

#include "sigscope/tables.hpp"

namespace sigscope::ui {
namespace {

template <class Value>
const Value& ready(const std::shared_ptr<const Value>& value,
                   const char* otherwise = "There is no Gram matrix yet.") {
  if (!value) {
    throw Error(ErrorKind::kBadInput, otherwise);
  }
  return *value;
}

Table neighbour_table(const Pool& pool, const Neighbours& neighbours) {
  Table table;
  for (int path = 0; path < pool.size(); ++path) {
    table.start_row().add("path", pool[path].name).add("label", pool[path].label);
    table.add("similarity", neighbours.similarities[path]);
    if (pool.has_y()) {
      table.add("set", letter_of(pool.role_of(path)).toStdString());
    }
  }
  return table;
}

Table table_of_test(SetExport what, const SetSnapshot& snapshot, const Progress& progress) {
  const SetGram& gram = ready(snapshot.gram);
  const TestSettings& settings = snapshot.collection.test;
  const TestReport report = test_in(snapshot.gram, settings, progress);
  const PathSet y = gram.pool->paths_of(report.groups.y);
  const auto name_of_group = [&](Role role) {
    return text_of(gram.pool->groups_for(settings)[role]).toStdString();
  };
  if (what == SetExport::kTest) {
    return test_table(report.result, settings.permutations, gram.model, gram.model.options.normalize)
        .add("clip", gram.clipping ? "true" : "false")
        .add("x", name_of_group(Role::kX))
        .add("y", name_of_group(Role::kY));
  }
  if (what == SetExport::kWitness) {
    return witness_table(gram.pool->paths_of(report.groups.x), y, report.result, name_of_group(Role::kX),
                         name_of_group(Role::kY));
  }
  return what == SetExport::kNull ? null_table(report.result) : score_table(y, report.scores);
}

Table table_of(SetExport what, const SetSnapshot& snapshot, const Pool& pool, const Progress& progress) {
  const auto& classification = snapshot.collection.classification;
  switch (what) {
    case SetExport::kHealth:
      return health_table(health_of(ready(snapshot.gram).values, snapshot.collection.options));
    case SetExport::kScatter:
      return scatter_table(pool.paths, Embedding(ready(snapshot.gram).values, 0, progress),
                           pool.set(Role::kY).size());
    case SetExport::kNeighbours:
      return neighbour_table(pool, ready(snapshot.neighbours));
    case SetExport::kClassifier:
      return classification_table(*classification);
    case SetExport::kPredictions:
      return prediction_table(pool.set(Role::kX), pool.set(Role::kY), *classification);
    case SetExport::kConfusion:
      return confusion_table(confusion_of(pool.set(Role::kX), pool.set(Role::kY), *classification));
    default:
      return table_of_test(what, snapshot, progress);
  }
}

}  // namespace

QString step_missing_for(SetExport what, const SetSnapshot& snapshot) {
  if (what == SetExport::kClassifier || what == SetExport::kPredictions || what == SetExport::kConfusion) {
    return snapshot.collection.classification ? "" : "There is no classification yet. Press Classify first.";
  }
  return what == SetExport::kNeighbours && snapshot.gram && !snapshot.neighbours
             ? "Draw a path or select one first."
             : "";
}

void write_set_export(SetExport what, const SetSnapshot& snapshot, const std::filesystem::path& file,
                      const Progress& progress) {
  const Pool& pool = ready(snapshot.pool, "There are no paths yet.");
  if (const QString step = step_missing_for(what, snapshot); !step.isEmpty()) {
    throw Error(ErrorKind::kBadInput, step.toStdString());
  }
  Output output(file);
  if (what == SetExport::kGram) {
    // In the files' order, like the command line's, as a bare matrix does not say which path is which.
    const ByRole<Members> block = pool.layout_of(snapshot.block, false);
    write_matrix(output, ready(snapshot.gram).values(block.x, block.y), format_of(file));
  } else if (what == SetExport::kPaths) {
    write_paths(output, snapshot.selection.empty() ? pool.paths : pool.paths_of(snapshot.selection),
                format_of(file));
  } else {
    table_of(what, snapshot, pool, progress).write(output, format_of(file));
  }
  throw_if_cancelled(progress, 1);
  output.commit();
}

}  // namespace sigscope::ui
