#include "ui/collection/common.hpp"
#include "ui/collection/dot_plot.hpp"
#include "ui/collection/panels.hpp"
#include "ui/collection/sprites.hpp"
#include "ui/plot/recording.hpp"
#include "ui/style/theme.hpp"

namespace sigscope::ui {
namespace {

class ScatterPlot : public DotPlot {
 public:
  explicit ScatterPlot(Workbench& bench)
      : DotPlot(bench, QStringLiteral("scatter"), tr("Kernel PCA of the paths")) {}

  void forget_zoom() override {
    zoom_.reset();
    update();
  }

 protected:
  void prepare() override {
    const std::shared_ptr<const Embedding>& embedding = sets().embedding().value();
    if (std::exchange(embedding_, embedding) != embedding) {
      zoom_.reset();
      cloud_ = {};
    }
    find_legend();
    const QFontMetricsF metrics(small_font());
    double widest = 0;
    for (const Entry& entry : legend_) {
      widest = std::max(widest, metrics.horizontalAdvance(entry.name));
    }
    set_margins(8, legend_.empty()
                       ? 2
                       : (widest + kLegendIndent + 12) / QFontMetricsF(font()).horizontalAdvance('0'));
    for (int component = 0; QCPAxis * axis : {xAxis, yAxis}) {
      axis->setVisible(embedding != nullptr);
      if (embedding) {
        prepare_axis(*axis, component++);
      }
    }
  }

  void paint_contents(QPainter& painter) override {
    if (!embedding_) {
      return;
    }
    is_recording(painter) ? paint_dots(painter) : painter.drawImage(0, 0, cloud());
    paint_query(painter);
    paint_marked(painter);
  }

  void paint_margins(QPainter& painter) override {
    if (!embedding_) {
      paint_notice(painter, notice_for(sets(), sets().embedding().failure()));
      return;
    }
    const Pool& pool = *sets().pool();
    painter.setFont(small_font());
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t index = 0; const Entry& entry : legend_) {
      const QRectF row = legend_row(index++);
      const bool is_coloured = !entry.is_set || pool.classes.empty();
      paint_dot(painter, {row.left() + 4, row.center().y()}, 4,
                is_coloured ? colour_of_path(pool, entry.path) : theme().faint_ink,
                entry.is_set ? pool.role_of(entry.path) : Role::kX);
      painter.setPen(theme().faint_ink);
      painter.drawText(row.adjusted(kLegendIndent, 0, 0, 0), Qt::AlignVCenter, entry.name);
    }
    paint_hovered(painter);
  }

  void zoom_to(const ByAxis<Span>& spans) override {
    if (embedding_ && spans.horizontal.size() > 1e-6 * whole_span(0).size()) {
      zoom_ = {spans.horizontal.confined_to(whole_span(0)), spans.vertical.confined_to(whole_span(1))};
    }
  }

  void click(const QPointF& pixel, Qt::KeyboardModifiers modifiers) override {
    const Pool& pool = *sets().pool();
    for (std::size_t index = 0; const Entry& entry : legend_) {
      if (legend_row(index++).contains(pixel)) {
        bench().view.select(
            entry.is_set ? pool.members(pool.role_of(entry.path)) : pool.labelled(pool[entry.path].label),
            true);
        return;
      }
    }
    DotPlot::click(pixel, modifiers);
  }

  [[nodiscard]] int count() const override {
    return embedding_ ? static_cast<int>(embedding_->points().rows()) : 0;
  }
  [[nodiscard]] QPointF place_of(int path) const override {
    return {embedding_->points()(path, 0), embedding_->points()(path, 1)};
  }

 private:
  static constexpr double kLegendIndent = 12;

  /// Of the legend: a class or a set, by one of its paths.
  struct Entry {
    QString name;
    int path = 0;
    bool is_set = false;
  };

  /// The dots as last painted, since thousands of them are too slow for every move of the mouse.
  struct Cloud {
    QImage image;
    std::tuple<QSize, QRect, Span, Span, bool, Members> made_for;
  };

  [[nodiscard]] Span whole_span(int component) const {
    const auto values = embedding_->points().col(component);
    const double margin =
        values.maxCoeff() > values.minCoeff() ? 0.08 * (values.maxCoeff() - values.minCoeff()) : 1;
    return {values.minCoeff() - margin, values.maxCoeff() + margin};
  }

  void prepare_axis(QCPAxis& axis, int component) {
    Span span = whole_span(component);
    if (zoom_) {
      span = component == 0 ? zoom_->horizontal : zoom_->vertical;
    }
    axis.setRange(span.from, span.to);
    axis.setTicker(ticker_for(span, false, component == 0 ? axisRect()->width() : axisRect()->height(), 80));
    axis.setLabel(
        tr("component %1, %2%").arg(component + 1).arg(qRound(100 * embedding_->shares()[component])));
  }

  /// The classes if all of them fit, and then two sets.
  void find_legend() {
    constexpr double kMostOfWidth = 0.28;
    legend_.clear();
    if (!embedding_) {
      return;
    }
    const Pool& pool = *sets().pool();
    if (pool.classes.size() <= kMostNamedClasses && legend_row(pool.classes.size()).top() < height()) {
      const QFontMetricsF metrics(small_font());
      for (int number = 0; const std::string& label : pool.classes) {
        const auto first = std::ranges::find(pool.class_numbers, number++) - pool.class_numbers.begin();
        legend_.push_back(
            {fitted_label(pool, label, metrics, kMostOfWidth * width()), static_cast<int>(first)});
      }
    }
    if (pool.has_y()) {
      legend_.push_back({text_of(Group{GroupKind::kSetX}), 0, true});
      legend_.push_back({text_of(Group{GroupKind::kSetY}), pool.size() - 1, true});
    }
  }

  [[nodiscard]] QRectF legend_row(std::size_t entry) const {
    const double line = QFontMetricsF(small_font()).height() + 2;
    const double left = inner_area().right() + 8;
    return {left, inner_area().top() + line * static_cast<double>(entry), width() - left, line};
  }

  const QImage& cloud() {
    const Members& selection = sets().selection();
    const std::tuple wanted{size() * devicePixelRatioF(),
                            axisRect()->rect(),
                            span_of(xAxis),
                            span_of(yAxis),
                            theme().is_dark,
                            selection.size() > 2 ? selection : Members()};
    if (cloud_.made_for != wanted) {
      cloud_ = {QImage(size() * devicePixelRatioF(), QImage::Format_ARGB32_Premultiplied), wanted};
      cloud_.image.setDevicePixelRatio(devicePixelRatioF());
      cloud_.image.fill(Qt::transparent);
      QPainter painter(&cloud_.image);
      paint_dots(painter);
    }
    return cloud_.image;
  }

  /// Rings a few selected paths, and ties a sketch to its nearest neighbours.
  void paint_query(QPainter& painter) const {
    constexpr std::size_t kMostTied = 5;
    paint_selection(painter);
    const std::shared_ptr<const Neighbours>& neighbours = sets().neighbours();
    const std::optional<Eigen::VectorXd> kernels = neighbours ? neighbours->kernels : std::nullopt;
    if (!kernels) {
      return;
    }
    const Eigen::RowVector2d place = embedding_->place(*kernels);
    const QPointF centre = pixel_of({place[0], place[1]});
    painter.setPen(QPen(with_alpha(theme().ink, 0.45F), 1));
    for (std::size_t rank = 0; rank < std::min(kMostTied, neighbours->nearest.size()); ++rank) {
      painter.drawLine(centre, pixel_of_path(neighbours->nearest[rank]));
    }
    painter.setPen(QPen(theme().paper, 1.5));
    painter.setBrush(theme().ink);
    painter.drawPolygon(QPolygonF({{0, -7}, {7, 0}, {0, 7}, {-7, 0}}).translated(centre));
  }

  std::shared_ptr<const Embedding> embedding_;
  std::optional<ByAxis<Span>> zoom_;
  std::vector<Entry> legend_;
  Cloud cloud_;
};

class ScatterPanel : public Panel {
 public:
  explicit ScatterPanel(Workbench& bench)
      : Panel(QStringLiteral("scatter_panel"), tr("Kernel PCA")), sets_(bench.sets) {
    auto* plot = new ScatterPlot(bench);
    QToolButton* fit = icon_button(QStringLiteral("fit"), tr("Show all the paths"));
    fit->setObjectName(QStringLiteral("fit_scatter"));
    connect(fit, &QToolButton::clicked, plot, &ScatterPlot::forget_zoom);
    add_control(fit);
    add_below(plot);
  }

  [[nodiscard]] bool is_behind() const override { return !sets_.embedding().value(); }

 private:
  const SetSolver& sets_;
};

}  // namespace

Panel* make_scatter_panel(Workbench& bench) {
  return new ScatterPanel(bench);
}

}  // namespace sigscope::ui
