#include "ui/shell/import_commands.hpp"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMenu>
#include <algorithm>

#include "ui/import/import_dialog.hpp"
#include "ui/model/collection/collection_edits.hpp"
#include "ui/model/preferences.hpp"
#include "ui/model/scan/scan_edits.hpp"
#include "ui/style/file_work.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

/// Whether there is nothing to show, and so no guess to change.
bool is_hopeless(const Import& read) {
  return read.failure && read.first_lines.isEmpty() && read.findings.columns.empty() &&
         read.findings.guesses.axes.empty();
}

std::vector<Import> import_all(const std::vector<Source>& sources, const Progress& progress) {
  std::vector<Import> imports;
  const Progress overall = [&](double fraction) {
    return progress((static_cast<double>(imports.size()) + fraction) / static_cast<double>(sources.size()));
  };
  for (const Source& source : sources) {
    Import read = import_from(source, overall);
    if (read.failure && is_hopeless(read)) {
      throw Error(*read.failure);
    }
    imports.push_back(std::move(read));
  }
  throw_if_cancelled(progress, 1);
  return imports;
}

}  // namespace

ImportCommands::ImportCommands(QWidget& window, Workbench& bench)
    : QObject(&window), window_(window), bench_(bench), task_(bench.jobs, tr("Reading")) {}

QString ImportCommands::patterns() {
  return QStringLiteral("*.csv *.tsv *.txt *.dat *.npy *.npz *.ts *.arff *.gpx");
}

void ImportCommands::add_file_actions(QMenu& menu) {
  QAction* with_dialog = make_action(&menu, "import", tr("&Import…"), Qt::CTRL | Qt::Key_I);
  connect(with_dialog, &QAction::triggered, this, [this] {
    ask_for_files(window_, tr("Import"), {tr("Paths (%1)").arg(patterns()), tr("All files (*)")}, true,
                  [this](const QStringList& files) { read(sources_for(files), {}, true); });
  });
  QAction* again = make_action(&menu, "import_again", tr("Import A&gain…"), Qt::CTRL | Qt::SHIFT | Qt::Key_I);
  connect(again, &QAction::triggered, this,
          [this] { read({*current_source()}, {.replaced = current_source()}, true); });
  const auto follow = [this, again] { again->setEnabled(current_source() != nullptr); };
  connect(&bench_.document, &Document::changed, again, follow);
  connect(&bench_.view, &View::changed, again, follow);
  follow();
  menu.addActions({with_dialog, again});
}

std::shared_ptr<const Source> ImportCommands::current_source() const {
  const DocumentState& state = bench_.document.state();
  const ViewState& view = bench_.view.state();
  if (view.tab == Tab::kPair) {
    return state.paths[std::min(view.current_path, state.paths.size() - 1)].source;
  }
  if (view.tab == Tab::kScan) {
    return series_of(state.scan).source;
  }
  const Members& selection = bench_.sets.selection();
  const SetPointer& set =
      state.collection.contents
          .sets[selection.empty() ? Role::kX : bench_.sets.pool()->role_of(selection.front())];
  return set ? set->source : nullptr;
}

void ImportCommands::add_paste_action(QMenu& menu) {
  QAction* action = make_action(&menu, "paste", tr("&Paste as Paths"), Qt::CTRL | Qt::Key_V);
  menu.addAction(action);
  connect(action, &QAction::triggered, this, [this] { paste(); });
}

void ImportCommands::paste() {
  const QString text = QGuiApplication::clipboard()->text();
  if (text.trimmed().isEmpty()) {
    report(window_, tr("There is nothing to paste"),
           tr("The clipboard holds no text. Copy some cells of a table first."));
    return;
  }
  open({{.contents = std::make_shared<const std::string>(text.toStdString())}}, {});
}

void ImportCommands::open(std::vector<Source> sources, const Placement& placement) {
  read(std::move(sources), placement, false);
}

void ImportCommands::read(std::vector<Source> sources, const Placement& placement, bool always_asks) {
  run_file_work(
      window_, task_, std::bind_front(import_all, std::move(sources)),
      [=, this](std::vector<Import> imports) { review(std::move(imports), 0, placement, always_asks); });
}

void ImportCommands::review(std::vector<Import> imports, std::size_t next, const Placement& placement,
                            bool always_asks) {
  while (next < imports.size() && !always_asks && !imports[next].needs_review()) {
    ++next;
  }
  if (next == imports.size()) {
    place(imports, placement);
    return;
  }
  auto* dialog = new ImportDialog(window_, bench_.jobs, std::move(imports[next]));
  connect(dialog, &QDialog::accepted, this, [=, this, rest = std::move(imports)]() mutable {
    rest[next] = dialog->outcome();
    review(std::move(rest), next + 1, placement, always_asks);
  });
  dialog->open();
}

void ImportCommands::place(const std::vector<Import>& imports, const Placement& placement) {
  const Tab shown = bench_.view.state().tab;
  const Tab tab = shown == Tab::kPair && !placement.role && !placement.replaced && are_sets(imports)
                      ? Tab::kCollection
                      : shown;
  DocumentState next = std::array{with_imports, with_sets, with_scan_imports}.at(
      static_cast<std::size_t>(tab))(bench_.document.state(), imports, placement);
  if (placement.is_start && !bench_.document.is_modified()) {
    bench_.document.reset(std::move(next));
  } else {
    bench_.document.edit(imports.front().source->file.isEmpty() ? tr("Paste") : tr("Open"), std::move(next));
  }
  bench_.view.set(&ViewState::tab, tab);
  QStringList files;
  for (const Import& read : imports) {
    files += read.source->contents ? QStringList() : QStringList{read.source->file};
  }
  add_recent_files(files);
}

std::vector<Source> sources_for(const QStringList& files) {
  std::vector<Source> sources(static_cast<std::size_t>(files.size()));
  std::ranges::transform(files, sources.begin(),
                         [](const QString& file) { return Source{QFileInfo(file).absoluteFilePath()}; });
  return sources;
}

}  // namespace sigscope::ui
