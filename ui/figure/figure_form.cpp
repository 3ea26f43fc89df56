#include "ui/figure/figure_form.hpp"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFontComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

#include "ui/figure/caption.hpp"
#include "ui/model/dates.hpp"
#include "ui/model/preferences.hpp"
#include "ui/plot/figure_layout.hpp"
#include "ui/plot/plot.hpp"
#include "ui/style/number_box.hpp"

namespace sigscope::ui {
namespace {

constexpr Span kFigureMillimetres{30, 600};

void show_row(const QFormLayout& form, int row, bool shows) {
  for (const QFormLayout::ItemRole role :
       {QFormLayout::LabelRole, QFormLayout::FieldRole, QFormLayout::SpanningRole}) {
    if (QLayoutItem* item = form.itemAt(row, role)) {
      item->widget()->setVisible(shows);
    }
  }
}

/// Two stretches of one series have one name, so their times tell them apart.
QString name_in_key(const DocumentState& state, Role role) {
  const Path& path = state.path(role);
  const Path& x = state.path(Role::kX);
  const Path& y = state.path(Role::kY);
  if (x.name != y.name || x.times == y.times || path.times.empty()) {
    return line_of(path.name);
  }
  return QStringLiteral("%1 %2..%3")
      .arg(line_of(path.name), clock_text(path, path.times.front()), clock_text(path, path.times.back()));
}

}  // namespace

FigureForm::FigureForm(Workbench& bench, const FigureSubject& subject)
    : bench_(bench),
      subject_name_(subject.name),
      form_(new QFormLayout(this)),
      width_(number_field("width", kFigureMillimetres, 5, subject.style.millimetres.width())),
      height_(number_field("height", kFigureMillimetres, 5, subject.style.millimetres.height())),
      dpi_(number_field("dpi", {72, 1200}, 50, subject.style.dpi)),
      family_(new QFontComboBox),
      points_(number_field("points", {5, 24}, 0.5, subject.style.points)),
      title_(text_field("title", subject.style.title)),
      key_(switch_field("key", tr("Key to X and Y"))),
      names_{text_field("name_x", subject.style.names.value_or(ByRole<QString>()).x),
             text_field("name_y", subject.style.names.value_or(ByRole<QString>()).y)},
      caption_(switch_field("caption", tr("Result and settings as a caption"))) {
  family_->setObjectName(QStringLiteral("figure_family"));
  family_->setEditable(false);
  family_->setFontFilters(QFontComboBox::ScalableFonts);
  family_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  family_->setCurrentFont(
      QFont(preferences().value(key_of("family"), QFontInfo(font()).family()).toString()));
  connect(family_, &QFontComboBox::currentFontChanged, this, &FigureForm::changed);

  setMinimumWidth(40 * fontMetrics().horizontalAdvance('0'));
  form_->setContentsMargins({});
  form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  add_row(tr("Width, mm"), width_, tr("A journal's column is about 85 mm wide, and its page about 180"));
  add_row(tr("Height, mm"), height_);
  add_row(tr("Dots per inch"), dpi_, tr("Of a PNG, and of the heatmap in any format"));
  add_row(tr("Font"), family_);
  add_row(tr("Font size, pt"), points_,
          tr("Of the axes' labels. Other text, and the lines, are in proportion."));
  add_row(tr("Title"), title_);
  add_labels(subject);
  if (std::ranges::any_of(
          subject.parts, [](const FigurePart& part) { return part.panel->objectName() == "canvas_panel"; })) {
    add_arrows();
  }
  add_pair_rows();
}

/// The canvas's own switch. The arrows are on by default, but few papers want them.
void FigureForm::add_arrows() {
  auto* arrows = new QCheckBox(tr("Arrows of the gradient"));
  arrows->setObjectName(QStringLiteral("figure_arrows"));
  arrows->setChecked(bench_.view.state().shows_gradient);
  form_->addRow(arrows);
  connect(arrows, &QCheckBox::toggled, this, [this](bool shows) {
    bench_.view.set(&ViewState::shows_gradient, shows);
    emit changed();
  });
}

void FigureForm::add_pair_rows() {
  const int first = form_->rowCount();
  form_->addRow(key_);
  for (const Role role : kRoles) {
    add_row(tr("Name of %1").arg(letter_of(role)), names_[role]);
    names_[role]->setPlaceholderText(name_in_key(bench_.document.state(), role));
    names_[role]->setEnabled(key_->isChecked());
    connect(key_, &QCheckBox::toggled, names_[role], &QWidget::setEnabled);
  }
  form_->addRow(caption_);
  for (int row = first; row < form_->rowCount(); ++row) {
    show_row(*form_, row, bench_.view.state().tab == Tab::kPair);
  }
}

QString FigureForm::key_of(const QString& name) const {
  // Each kind of figure has a shape of its own, but those of one paper share all else.
  return "figure/" + (name == "width" || name == "height" ? subject_name_ + '_' + name : name);
}

QDoubleSpinBox* FigureForm::number_field(const QString& name, const Span& range, double step, double usual) {
  auto* box = new NumberBox(range.from, step);
  box->setObjectName("figure_" + name);
  box->setMaximum(range.to);
  box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  const double last = preferences().value(key_of(name)).toDouble();
  box->setValue(range.contains(last) ? last : usual);
  connect(box, &NumberBox::valueChanged, this, &FigureForm::changed);
  return box;
}

QCheckBox* FigureForm::switch_field(const QString& name, const QString& text) {
  auto* box = new QCheckBox(text);
  box->setObjectName("figure_" + name);
  box->setChecked(preferences().value(key_of(name), true).toBool());
  connect(box, &QCheckBox::toggled, this, &FigureForm::changed);
  return box;
}

QLineEdit* FigureForm::text_field(const QString& name, const QString& text) const {
  auto* edit = new QLineEdit(text);
  edit->setObjectName("figure_" + name);
  connect(edit, &QLineEdit::textChanged, this, &FigureForm::changed);
  return edit;
}

void FigureForm::add_row(const QString& label, QWidget* field, const QString& help) {
  field->setAccessibleName(label);
  field->setToolTip(help);
  form_->addRow(plain_label(label), field);
}

void FigureForm::add_labels(const FigureSubject& subject) {
  const qsizetype count = plots_in(subject.parts).size();
  for (qsizetype plot = 0; plot < count; ++plot) {
    const ByAxis<QString> typed = subject.style.labels.value(plot);
    const QString tag = count > 1 ? ' ' + tag_of(plot) : QString();
    labels_.append(ByAxis<QLineEdit*>{text_field(QStringLiteral("across_%1").arg(plot), typed.horizontal),
                                      text_field(QStringLiteral("up_%1").arg(plot), typed.vertical)});
    add_row(tr("Bottom axis") + tag, labels_.last().horizontal);
    add_row(tr("Left axis") + tag, labels_.last().vertical);
  }
}

void FigureForm::follow_axes(const QList<Plot*>& plots) {
  const auto follow = [this](QLineEdit* field, const QCPAxis& axis) {
    field->setPlaceholderText(axis.label());
    field->setVisible(axis.visible());
    form_->labelForField(field)->setVisible(axis.visible());
  };
  for (qsizetype plot = 0; plot < std::min(plots.size(), labels_.size()); ++plot) {
    follow(labels_[plot].horizontal, *plots[plot]->xAxis);
    follow(labels_[plot].vertical, *plots[plot]->yAxis);
  }
}

FigureStyle FigureForm::typed() const {
  FigureStyle style{.millimetres = {width_->value(), height_->value()},
                    .dpi = qRound(dpi_->value()),
                    .family = family_->currentFont().family(),
                    .points = points_->value(),
                    .title = title_->text(),
                    .names = ByRole<QString>{names_.x->text(), names_.y->text()}};
  for (const ByAxis<QLineEdit*>& fields : labels_) {
    style.labels.append(ByAxis<QString>{fields.horizontal->text(), fields.vertical->text()});
  }
  return style;
}

FigureStyle FigureForm::chosen() const {
  FigureStyle style = typed();
  const bool is_of_pair = bench_.view.state().tab == Tab::kPair;
  const auto name_of = [this](Role role) {
    return names_[role]->text().isEmpty() ? names_[role]->placeholderText() : names_[role]->text();
  };
  style.names = is_of_pair && key_->isChecked()
                    ? std::optional(ByRole<QString>{name_of(Role::kX), name_of(Role::kY)})
                    : std::nullopt;
  style.caption = is_of_pair && caption_->isChecked() ? result_caption(bench_) : QString();
  return style;
}

void FigureForm::remember() const {
  QSettings settings = preferences();
  settings.setValue(key_of("width"), width_->value());
  settings.setValue(key_of("height"), height_->value());
  settings.setValue(key_of("dpi"), dpi_->value());
  settings.setValue(key_of("family"), family_->currentFont().family());
  settings.setValue(key_of("points"), points_->value());
  settings.setValue(key_of("key"), key_->isChecked());
  settings.setValue(key_of("caption"), caption_->isChecked());
}

}  // namespace sigscope::ui
