#include "ui/collection/common.hpp"
#include "ui/collection/panels.hpp"
#include "ui/collection/path_tiles.hpp"
#include "ui/collection/sprites.hpp"
#include "ui/plot/plot.hpp"
#include "ui/style/theme.hpp"

namespace sigscope::ui {
namespace {

/// A place to draw, in the units of the set's points, over the paths that are nearest to the drawing.
class SketchPad : public Plot {
 public:
  explicit SketchPad(Workbench& bench)
      : Plot(QStringLiteral("sketch"), tr("Draw a path to find its neighbours")), bench_(bench) {
    axisRect()->setMargins({8, 8, 4, 8});
    setCursor(Qt::CrossCursor);
    for (QCPAxis* axis : {xAxis, yAxis}) {
      axis->setVisible(false);
    }
  }

 protected:
  void prepare() override {
    const PoolPointer& pool = bench_.sets.pool();
    if (!pool) {
      return;
    }
    const auto padded = [](const Span& span, double factor) {
      return span.scaled(factor, span.from + span.size() / 2);
    };
    const int channel = bench_.sets.channel();
    Span across = channel == kPlane ? padded(pool->ranges[0], 1.15) : Span{-0.03, 1.03};
    Span up = padded(pool->ranges[static_cast<std::size_t>(channel == kPlane ? 1 : channel)], 1.15);
    // Equal scales, unless the channels are too unlike to share a unit.
    const double ratio = (up.size() / inner_area().height()) / (across.size() / inner_area().width());
    if (channel == kPlane && ratio > 0.2 && ratio < 5) {
      across = padded(across, std::max(ratio, 1.0));
      up = padded(up, std::max(1 / ratio, 1.0));
    }
    xAxis->setRange(across.from, across.to);
    yAxis->setRange(up.from, up.to);
  }

  void paint_contents(QPainter& painter) override {
    constexpr std::size_t kMostGuides = 3;
    const SetSolver& sets = bench_.sets;
    painter.setPen(theme().rule);
    painter.setBrush(theme().window);
    painter.drawRoundedRect(inner_area().adjusted(1.5, 1.5, -1.5, -1.5), 5, 5);
    if (!sets.pool()) {
      return;
    }
    const Pool& pool = *sets.pool();
    Members guides =
        sets.neighbours() ? sets.neighbours()->nearest : Members{0, pool.size() / 2, pool.size() - 1};
    guides.resize(std::min(guides.size(), kMostGuides));
    for (const int path : guides) {
      paint_line(painter, outline_of(pool[path], sets.channel()),
                 with_alpha(colour_of_path(pool, path), sets.neighbours() ? 0.5F : 0.15F), 1.3);
    }
    if (const PathPointer& sketch = bench_.view.state().collection.sketch) {
      paint_line(painter, outline_of(*sketch, kPlane), theme().ink, 2.2);
    } else if (sets.selection().size() == 1) {
      paint_line(painter, outline_of(pool[sets.selection().front()], sets.channel()), theme().ink, 1.6);
    } else {
      paint_notice(painter, tr("Draw here"));
    }
  }

  void mousePressEvent(QMouseEvent* event) override {
    if (event->button() == Qt::LeftButton && bench_.sets.pool()) {
      prepare();
      stroke_ = {place_at(event->position())};
    }
  }

  void mouseMoveEvent(QMouseEvent* event) override {
    if (stroke_.isEmpty() || !bench_.sets.pool()) {
      return;
    }
    const QPointF place = place_at(event->position());
    if (bench_.sets.channel() == kPlane || place.x() > stroke_.last().x()) {
      stroke_.append(place);
    } else if (place.x() < stroke_.first().x()) {
      stroke_.prepend(place);
    } else {
      return;
    }
    const Eigen::MatrixXd points =
        Eigen::MatrixXd::NullaryExpr(stroke_.size(), 2, [&](Eigen::Index row, Eigen::Index column) {
          return column == 0 ? stroke_[row].x() : stroke_[row].y();
        });
    change_view(bench_,
                [&](CollectionView& view) { view.sketch = std::make_shared<const Path>(Path{points}); });
  }

  void mouseReleaseEvent(QMouseEvent* /*event*/) override { stroke_.clear(); }

 private:
  void paint_line(QPainter& painter, QPolygonF line, const QColor& colour, double thickness) const {
    for (QPointF& point : line) {
      point = pixel_of(point);
    }
    painter.setPen(QPen(colour, thickness, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(colour);
    painter.drawPolyline(line);
    painter.drawEllipse(line.first(), thickness, thickness);
  }

  Workbench& bench_;
  QList<QPointF> stroke_;
};

QString caption_of(const SetSolver& sets, int path) {
  if (!sets.neighbours()) {
    return {};
  }
  const QString similarity = QString::number(sets.neighbours()->similarities[path], 'f', 3);
  return sets.pool()->has_y() ? letter_of(sets.pool()->role_of(path)) + ' ' + similarity : similarity;
}

class NeighboursPanel : public Panel {
 public:
  explicit NeighboursPanel(Workbench& bench)
      : Panel(QStringLiteral("neighbours_panel"), tr("Neighbours")),
        bench_(bench),
        pad_(new SketchPad(bench)),
        subject_(steady_label(QStringLiteral("neighbours_of"), TextStyle::kFaint)),
        clear_(new QToolButton),
        invitation_(plain_label({}, TextStyle::kFaint)),
        tiles_(new PathTiles(bench, QStringLiteral("neighbours"), tr("The most similar paths"),
                             [&bench](int path) { return caption_of(bench.sets, path); })) {
    subject_->setIndent(6);
    add_control(subject_, 20);
    clear_->setObjectName(QStringLiteral("clear_sketch"));
    clear_->setText(tr("Clear Drawing"));
    add_control(clear_);
    tiles_->disable_selecting();
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(pad_, 2);
    row->addWidget(tiles_, 3);
    invitation_->setWordWrap(true);
    invitation_->setAlignment(Qt::AlignCenter);
    auto* over_tiles = new QVBoxLayout(tiles_);
    over_tiles->addWidget(invitation_);
    add_below(row->parentWidget());
    connect(clear_, &QToolButton::clicked, this,
            [&bench] { change_view(bench, [](CollectionView& view) { view.sketch.reset(); }); });
    connect(tiles_, &PathTiles::opened, this, &NeighboursPanel::open);
    connect(tiles_, &PathTiles::clicked, this, [this](const QModelIndex& index) {
      open(tiles_->paths().at(static_cast<std::size_t>(index.row())));
    });
    connect(&bench.sets, &SetSolver::changed, this, &NeighboursPanel::refresh);
  }

 private:
  void open(int path) {
    const std::shared_ptr<const Neighbours> found = bench_.sets.neighbours();
    if (const GramPointer gram = bench_.sets.gram(); found && gram) {
      const PathSet& paths = found->basis ? *found->basis->paths : gram->pool->paths;
      Path other = paths.at(static_cast<std::size_t>(path));
      other.name = gram->pool->name_of(path);
      bench_.open_pair(found->query, other, found->basis ? found->basis->model : gram->model);
    }
  }

  [[nodiscard]] QString subject() const {
    const SetSolver& sets = bench_.sets;
    const std::shared_ptr<const Neighbours>& found = sets.neighbours();
    if (!found) {
      return {};
    }
    if (!found->basis) {
      return tr("of “%1”, by similarity").arg(line_of(found->query.name));
    }
    return found->basis->has_all_channels ? tr("of the drawing, by similarity")
                                          : tr("of the drawing, on the channels drawn alone");
  }

  void refresh() {
    subject_->setText(subject());
    const SetSolver& sets = bench_.sets;
    invitation_->setVisible(!sets.neighbours());
    invitation_->setText(!sets.gram() || sets.neighbours_failure()
                             ? notice_for(sets, sets.neighbours_failure())
                             : tr("Draw a path, or select one, to see those most like it. Click one of them "
                                  "to open the pair."));
    clear_->setEnabled(bench_.view.state().collection.sketch != nullptr);
    tiles_->show_paths(bench_.sets.neighbours() ? bench_.sets.neighbours()->nearest : Members());
    pad_->update();
  }

  Workbench& bench_;
  SketchPad* pad_;
  QLabel* subject_;
  QToolButton* clear_;
  QLabel* invitation_;
  PathTiles* tiles_;
};

}  // namespace

Panel* make_neighbours_panel(Workbench& bench) {
  return new NeighboursPanel(bench);
}

}  // namespace sigscope::ui
