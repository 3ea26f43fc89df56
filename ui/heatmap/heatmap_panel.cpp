#include "ui/heatmap/heatmap_panel.hpp"

#include "sigscope/text.hpp"
#include "ui/heatmap/heatmap.hpp"
#include "ui/heatmap/layer_text.hpp"
#include "ui/heatmap/selection_bar.hpp"
#include "ui/plot/clock.hpp"
#include "ui/style/formula_edit.hpp"

namespace sigscope::ui {
namespace {

QString time_text(const Path& path, double position) {
  const double time = time_at(path, position);
  return path.times_are_dates ? QString::fromStdString(format_time(std::round(time), true))
                              : number_text(time);
}

QString reading_text(const Frame& frame, const Reading& reading) {
  QString text =
      QStringLiteral("%1[%2, %3] %4")
          .arg(text_of(frame.layer->kind()).symbol)
          .arg(reading.entry.x)
          .arg(reading.entry.y)
          .arg(reading.is_exact ? "= " + exact_text(reading.value) : "≈ " + number_text(reading.value, 3));
  if (reading.error) {
    text += QObject::tr("   error %1").arg(number_text(*reading.error, 2));
  }
  return text;
}

QString place_text(const Frame& frame, const Reading& reading, bool in_time) {
  const auto along = [&](Role role) {
    return in_time ? time_text(*frame.transformed[role], reading.position[role])
                   : number_text(reading.position[role], 10);
  };
  return (in_time ? QObject::tr("X at %1, Y at %2") : QObject::tr("X at point %1, Y at point %2"))
      .arg(along(Role::kX), along(Role::kY));
}

}  // namespace

HeatmapPanel::HeatmapPanel(Workbench& bench, QMenu& menu, QAction* export_selection)
    : Panel(QStringLiteral("heatmap_panel"), tr("Heatmap")),
      bench_(bench),
      heatmap_(new Heatmap(bench)),
      read_out_(steady_label(QStringLiteral("read_out"), TextStyle::kFaint)) {
  add_layers(menu);
  add_pin(menu);
  add_tools(menu);
  read_out_->setAccessibleName(tr("Value under the crosshair"));
  read_out_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  read_out_->setContentsMargins(12, 0, 4, 3);
  read_out_->setAlignment(Qt::AlignLeft | Qt::AlignBottom);
  read_out_->setBackgroundRole(QPalette::Base);
  read_out_->setAutoFillBackground(true);
  add_formula();
  add_below(heatmap_);
  QWidget* holder = held_still(read_out_);
  holder->setFixedHeight(2 * fontMetrics().lineSpacing() + 4);
  add_below(holder, 0);
  add_below(new SelectionBar(bench, export_selection), 0);
  connect(&bench.inspector, &Inspector::changed, this, &HeatmapPanel::show_reading);
}

void HeatmapPanel::add_layers(QMenu& menu) {
  QComboBox* box = choice_box(QStringLiteral("layer"), tr("Layer"), {});
  auto* group = new QActionGroup(this);
  for (const LayerKind layer : kShownLayers) {
    const LayerText text = text_of(layer);
    box->addItem(text.title);
    box->setItemData(box->count() - 1, text.help, Qt::ToolTipRole);
    QAction* action = make_action(group, "layer_" + QString::fromUtf8(name_of(layer)), text.title,
                                  QKeySequence(QStringLiteral("Ctrl+%1").arg(box->count())), {}, text.help);
    action->setCheckable(true);
    connect(action, &QAction::triggered, this, [this, layer] { bench_.view.set(&ViewState::layer, layer); });
  }
  menu.addActions(group->actions());
  menu.addSeparator();
  add_control(box);
  connect(box, &QComboBox::activated, this, [group](int index) { group->actions().at(index)->trigger(); });
  const auto follow = [this, box, group] {
    const LayerKind layer = bench_.view.state().layer;
    box->setCurrentIndex(static_cast<int>(layer));
    box->setToolTip(text_of(layer).help);
    group->actions().at(box->currentIndex())->setChecked(true);
  };
  follow();
  connect(&bench_.view, &View::changed, this, follow);
}

void HeatmapPanel::add_formula() {
  auto* edit = new FormulaEdit(QStringLiteral("layer_text"), tr("Formula of the layer"),
                               tr("In k, gram, sensitivity, similarity, error, pinned, row and column"), 1,
                               check_layer_formula);
  edit->setContentsMargins(12, 6, 12, 0);
  edit->setBackgroundRole(QPalette::Base);
  edit->setAutoFillBackground(true);
  add_below(edit, 0);
  connect(edit, &FormulaEdit::accepted, this,
          [this](const std::string& text) { bench_.view.set(&ViewState::layer_formula, text); });
  const auto follow = [this, edit] {
    edit->show_formula(bench_.view.state().layer_formula);
    edit->setVisible(bench_.view.state().layer == LayerKind::kFormula);
  };
  follow();
  connect(&bench_.view, &View::changed, this, follow);
}

void HeatmapPanel::add_pin(QMenu& menu) {
  QAction* pin = make_action(this, "pin", tr("&Pin This Result"), Qt::CTRL | Qt::Key_P, "pin",
                             tr("Keeps it to compare later ones with, in the Difference layer"));
  pin->setCheckable(true);
  menu.addAction(pin);
  add_control(icon_button(pin));
  connect(pin, &QAction::triggered, this, [this](bool pins) {
    DocumentState next = bench_.document.state();
    const Frame& frame = *bench_.solver.frame();
    next.pinned =
        pins ? std::optional(Pinned{frame.request.state.pair(), frame.model.options, frame.result->kernel})
             : std::nullopt;
    bench_.document.edit(pins ? tr("Pin Result") : tr("Unpin Result"), std::move(next));
  });
  const auto follow = [this, pin] {
    const FramePointer& frame = bench_.solver.frame();
    const DocumentState& state = bench_.document.state();
    pin->setChecked(state.pinned.has_value());
    pin->setEnabled(frame && (pin->isChecked() ||
                              (frame->result && frame->request.state.options == state.options &&
                               frame->request.state.subject == state.subject && !frame->is_preview())));
  };
  follow();
  connect(&bench_.document, &Document::changed, this, follow);
  connect(&bench_.solver, &LiveSolver::frame_ready, this, follow);
  connect(&bench_.solver, &LiveSolver::still_working, pin, [pin] { pin->setEnabled(pin->isChecked()); });
}

void HeatmapPanel::add_tools(QMenu& menu) {
  QAction* play =
      make_action(this, "play", tr("P&lay"), Qt::Key_P, "play", tr("Sweeps both paths while the grid fills"));
  QAction* select =
      make_action(this, "select", tr("&Select a Rectangle"), Qt::Key_S, "select",
                  tr("Drag for its statistics, or to export it. A drag with Shift always selects."));
  QAction* whole = make_action(this, "zoom_whole", tr("&Whole Grid"), Qt::CTRL | Qt::Key_0, "fit",
                               tr("Scroll to zoom, and drag to pan"));
  QAction* zoom_in = make_action(this, "zoom_in", tr("Zoom &In"));
  QAction* zoom_out = make_action(this, "zoom_out", tr("Zoom &Out"), Qt::CTRL | Qt::Key_Minus);
  zoom_in->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
  play->setCheckable(true);
  select->setCheckable(true);
  menu.addActions({play, select, menu.addSeparator(), zoom_in, zoom_out, whole});
  for (QAction* action : {play, select, whole}) {
    add_control(icon_button(action));
  }
  connect(play, &QAction::triggered, &bench_.inspector, &Inspector::play);
  connect(&bench_.inspector, &Inspector::changed, play,
          [this, play] { play->setChecked(bench_.inspector.is_playing()); });
  connect(select, &QAction::toggled, heatmap_, &Heatmap::set_selecting);
  connect(whole, &QAction::triggered, this, [this] { bench_.view.set(&ViewState::zoom, std::nullopt); });
  connect(zoom_in, &QAction::triggered, this, [this] { heatmap_->zoom_by(0.5); });
  connect(zoom_out, &QAction::triggered, this, [this] { heatmap_->zoom_by(2); });
}

void HeatmapPanel::show_reading() {
  const FramePointer& frame = bench_.solver.frame();
  if (const std::optional<Reading> reading = bench_.inspector.reading()) {
    read_out_->setText(reading_text(*frame, *reading) + '\n' +
                       place_text(*frame, *reading, bench_.view.state().axes_in_time));
  } else if (frame && frame->layer) {
    read_out_->setText(text_of(frame->layer->kind()).help + '\n' +
                       (frame->axis(Role::kX).of_segments ? tr("%1 × %2 cells") : tr("%1 × %2 nodes"))
                           .arg(frame->axis(Role::kX).size)
                           .arg(frame->axis(Role::kY).size));
  } else {
    read_out_->clear();
  }
}

}  // namespace sigscope::ui
