#include "ui/settings/settings_panel.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QSlider>
#include <algorithm>

#include "ui/model/settings.hpp"
#include "ui/style/formula_edit.hpp"
#include "ui/style/number_box.hpp"
#include "ui/style/theme.hpp"

namespace sigscope::ui {
namespace {

/// The slider's end, unless a higher order has been set another way.
constexpr int kUsualHighestOrder = 8;
constexpr double kLeastPositive = 1e-300;

int& order_of(Options& options, Role role) {
  return role == Role::kX ? options.order_x : options.order_y;
}

QString text_of(std::string_view text) {
  return QString::fromUtf8(text);
}

}  // namespace

SettingsPanel::SettingsPanel(Workbench& bench, Tab tab)
    : Panel(QStringLiteral("settings_panel"), tr("Settings")),
      bench_(bench),
      tab_(tab),
      grid_(new QGridLayout(new QWidget)) {
  grid_->setContentsMargins(12, 2, 12, 6);
  grid_->setVerticalSpacing(3);
  grid_->setColumnStretch(1, 1);
  add_orders();
  add_solver();
  if (tab == Tab::kPair) {
    add_tolerance();
  }
  add_static_kernel();
  add_transforms();
  grid_->setRowStretch(grid_->rowCount(), 1);
  auto* scroller = new QScrollArea;
  scroller->setWidget(grid_->parentWidget());
  scroller->setWidgetResizable(true);
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller->setMinimumWidth(std::max(scroller->widget()->minimumSizeHint().width() + 16,
                                     30 * fontMetrics().horizontalAdvance('0')));
  add_below(scroller);

  if (tab == Tab::kPair) {
    connect(&bench_.document, &Document::changed, this, &SettingsPanel::refresh);
    connect(&bench.solver, &LiveSolver::details_due, this, &SettingsPanel::refresh);
  } else {
    QList<QWidget*> parts = grid_->parentWidget()->findChildren<QWidget*>(QRegularExpression("^(?!qt_)."));
    for (QWidget* part : parts << this) {
      part->setObjectName((tab == Tab::kScan ? "scan_" : "set_") + part->objectName());
    }
    tab == Tab::kScan ? connect(&bench.scans, &ScanSolver::changed, this, &SettingsPanel::refresh)
                      : connect(&bench.sets, &SetSolver::changed, this, &SettingsPanel::refresh);
  }
  refresh();
}

void SettingsPanel::add_orders() {
  const std::array rules{tr("Raise the order until the error is about 0.1%"),
                         tr("About 64 steps to a path, or fewer if that would take long"),
                         tr("The least order, up to 3, at which a similarity is within 0.005")};
  add_heading(tr("Dyadic order"),
              make_switch("auto_order", tr("Auto"), rules.at(static_cast<std::size_t>(tab_)),
                          [](Options& options) -> bool& { return options.auto_order; }));
  if (tab_ != Tab::kPair) {
    add_order(Role::kX);
    return;
  }
  linked_ = new QCheckBox(tr("Same for both paths"));
  linked_->setObjectName(QStringLiteral("linked"));
  linked_->setChecked(true);
  add_order(Role::kX);
  add_order(Role::kY);
  grid_->addWidget(linked_, grid_->rowCount(), 0, 1, 3);
  connect(linked_, &QCheckBox::clicked, this, [this](bool linked) {
    if (linked) {
      change(tr("Link Orders"), [](Options& options) { options.order_y = options.order_x; });
    }
  });
  refreshers_.emplace_back([this](Options& options) {
    linked_->setChecked(linked_->isChecked() && options.order_x == options.order_y);
  });
}

void SettingsPanel::add_order(Role role) {
  auto* slider = new QSlider(Qt::Horizontal);
  slider->setObjectName("order_" + letter_of(role).toLower());
  slider->setToolTip(tr("Each segment of %1 is solved in 2^order steps")
                         .arg(tab_ != Tab::kPair ? tr("a path") : letter_of(role)));
  slider->setPageStep(1);
  slider->setMaximum(kUsualHighestOrder);
  QPalette tinted;
  tinted.setColor(QPalette::Highlight, tab_ != Tab::kPair ? theme().accent : colour_of(role));
  slider->setPalette(tinted);
  QLabel* value = plain_label();
  value->setAlignment(Qt::AlignCenter);
  add_row(tab_ != Tab::kPair ? tr("Order") : tr("Order %1").arg(letter_of(role)), slider, value);

  connect(slider, &QSlider::sliderPressed, this, [this] { bench_.document.begin_gesture(); });
  connect(slider, &QSlider::sliderReleased, &bench_.document, &Document::end_gesture);
  connect(slider, &QSlider::valueChanged, this, [this, role](int order) {
    change(tr("Change Order"), [&](Options& options) {
      order_of(options, role) = order;
      order_of(options, tab_ != Tab::kPair || linked_->isChecked() ? other_than(role) : role) = order;
      options.auto_order = false;
      options.tolerance = 0;
    });
  });
  refreshers_.emplace_back([=](Options& options) {
    slider->setMaximum(std::max(slider->maximum(), order_of(options, role)));
    slider->setValue(order_of(options, role));
    value->setNum(order_of(options, role));
  });
}

void SettingsPanel::add_solver() {
  auto* solvers = new QComboBox;
  solvers->setObjectName(QStringLiteral("solver"));
  solvers->setToolTip(
      tr("The series is far more accurate, and costs more per cell. It needs no order above 0."));
  solvers->addItem(tr("Finite differences"), 0);
  for (const int degree : kSeriesDegrees) {
    solvers->addItem(tr("Series, degree %1").arg(degree), degree);
  }
  add_row(tr("Solver"), solvers);
  connect(solvers, &QComboBox::activated, this, [this, solvers] {
    change(tr("Change Solver"), [degree = solvers->currentData().toInt()](Options& options) {
      options.solver = degree > 0 ? Solver::kSeries : Solver::kFiniteDifference;
      options.degree = degree > 0 ? degree : options.degree;
      options.tolerance = 0;
    });
  });

  auto* precisions = new QComboBox;
  precisions->setObjectName(QStringLiteral("precision"));
  precisions->setToolTip(tr("float32 keeps about five digits, and is much faster on desktop GPUs"));
  precisions->addItems({QStringLiteral("float64"), QStringLiteral("float32")});
  add_row(tr("Precision"), precisions);
  connect(precisions, &QComboBox::activated, this, [this](int index) {
    change(tr("Change Precision"),
           [&](Options& options) { options.precision = static_cast<Precision>(index); });
  });

  refreshers_.emplace_back([=](Options& options) {
    solvers->setCurrentIndex(solvers->findData(
        options.solver == Solver::kSeries ? *std::ranges::lower_bound(kSeriesDegrees, options.degree) : 0));
    precisions->setCurrentIndex(static_cast<int>(options.precision));
  });
}

void SettingsPanel::add_tolerance() {
  auto* tolerances = new QComboBox;
  tolerances->setObjectName(QStringLiteral("tolerance"));
  tolerances->setToolTip(
      tr("Use the cheapest solver and order whose error is within this share of the kernel,\n"
         "or of 1 if that is larger"));
  tolerances->addItem(tr("None"), 0.0);
  const auto index_of = [tolerances](double tolerance) {
    if (tolerances->findData(tolerance) < 0) {
      tolerances->addItem(number_text(tolerance), tolerance);
    }
    return tolerances->findData(tolerance);
  };
  for (const double tolerance : {1e-2, 1e-3, 1e-4, 1e-6, 1e-8, 1e-10}) {
    index_of(tolerance);
  }
  add_row(tr("Tolerance"), tolerances);
  connect(tolerances, &QComboBox::activated, this, [this, tolerances] {
    change(tr("Change Tolerance"),
           [&](Options& options) { options.tolerance = tolerances->currentData().toDouble(); });
  });
  refreshers_.emplace_back(
      [=](Options& options) { tolerances->setCurrentIndex(index_of(options.tolerance)); });
}

void SettingsPanel::add_static_kernel() {
  add_heading(tr("Static kernel"));
  auto* kinds = new QComboBox;
  kinds->setObjectName(QStringLiteral("static"));
  kinds->setAccessibleName(tr("Static kernel"));
  kinds->addItems({tr("Linear"), tr("RBF"), tr("Matérn 1/2"), tr("Matérn 3/2"), tr("Matérn 5/2"),
                   tr("Rational quadratic"), tr("Polynomial"), tr("Your own formula")});
  QLabel* formula = plain_label({}, TextStyle::kFaint);
  formula->setWordWrap(true);
  grid_->addWidget(kinds, grid_->rowCount(), 0, 1, 3);
  grid_->addWidget(formula, grid_->rowCount(), 0, 1, 3);
  connect(kinds, &QComboBox::activated, this, [this](int index) {
    change(tr("Change Static Kernel"),
           [&](Options& options) { options.static_kernel.kind = static_cast<StaticKernelKind>(index); });
  });
  refreshers_.emplace_back([=](Options& options) {
    const StaticKernel& kernel = options.static_kernel;
    kinds->setCurrentIndex(static_cast<int>(kernel.kind));
    formula->setText("K = " + text_of(formula_of(kernel.kind)) + (kernel.is_radial() ? ", r = |x − y|" : ""));
    formula->setVisible(kernel.kind != StaticKernelKind::kFormula);
  });
  add_formula();
  add_parameters();
}

void SettingsPanel::add_formula() {
  auto* edit = new FormulaEdit(QStringLiteral("formula"), tr("Formula of the static kernel"),
                               tr("In dot = x·y, xx = x·x, yy = y·y, r2 = |x − y|² and sigma"), 2,
                               [](const std::string& text) { static_cast<void>(KernelFormula(text)); });
  grid_->addWidget(edit, grid_->rowCount(), 0, 1, 3);
  connect(edit, &FormulaEdit::accepted, this, [this](const std::string& text) {
    change(tr("Change Formula"),
           [&](Options& options) { options.static_kernel.formula = KernelFormula(text); });
  });
  refreshers_.emplace_back([=](Options& options) {
    edit->show_formula(options.static_kernel.formula.text());
    edit->setVisible(options.static_kernel.kind == StaticKernelKind::kFormula);
  });
}

void SettingsPanel::add_parameters() {
  const auto is_kind = [](StaticKernelKind kind) {
    return [kind](const Options& options) { return options.static_kernel.kind == kind; };
  };
  const Field<bool> auto_sigma = [](Options& options) -> bool& { return options.auto_sigma; };
  add_row(tr("Sigma σ"),
          make_number(
              "sigma", tr("Sigma"), kLeastPositive,
              [](Options& options) -> double& { return options.static_kernel.sigma; }, auto_sigma),
          make_switch("auto_sigma", tr("Auto"),
                      tab_ == Tab::kScan
                          ? tr("From the median distance between the windows' points")
                          : tr("The least sigma that keeps each path's kernel with itself near 10"),
                      auto_sigma),
          [](const Options& options) { return options.static_kernel.has_width(); });
  add_row(tr("Alpha α"),
          make_number("alpha", tr("Alpha"), kLeastPositive,
                      [](Options& options) -> double& { return options.static_kernel.alpha; }),
          nullptr, is_kind(StaticKernelKind::kRationalQuadratic));
  add_row(tr("Gamma γ"),
          make_number("gamma", tr("Gamma"), -1e300,
                      [](Options& options) -> double& { return options.static_kernel.gamma; }),
          nullptr, is_kind(StaticKernelKind::kPolynomial));
  auto* power = new QSpinBox;
  power->setObjectName(QStringLiteral("power"));
  power->setRange(1, kMaxPower);
  power->setKeyboardTracking(false);
  add_row(tr("Power"), power, nullptr, is_kind(StaticKernelKind::kPolynomial));
  connect(power, &QSpinBox::valueChanged, this, [this](int value) {
    change(tr("Change Power"), [&](Options& options) { options.static_kernel.power = value; });
  });

  refreshers_.emplace_back([=](Options& options) {
    if (power->value() != options.static_kernel.power) {
      power->setValue(options.static_kernel.power);
    }
  });
}

void SettingsPanel::add_transforms() {
  if (tab_ == Tab::kCollection) {
    grid_->addWidget(make_switch("normalize", tr("Normalise"),
                                 tr("Similarities, k(x, y) / √(k(x, x) k(y, y)), in place of kernels"),
                                 [](Options& options) -> bool& { return options.normalize; }),
                     grid_->rowCount(), 0, 1, 3);
  }
  add_heading(tr("Transforms, in order"));
  const auto add_switch = [this](const char* name, const QString& text, const QString& help,
                                 bool Transforms::* member) {
    grid_->addWidget(make_switch(name, text, help,
                                 [member](Options& options) -> bool& { return options.transforms.*member; }),
                     grid_->rowCount(), 0, 1, 3);
  };
  add_switch("log", tr("Logarithm"), tr("Take logarithms, as for prices"), &Transforms::log);
  add_switch("rebase", tr("Rebase"), tr("Subtract each path's first point"), &Transforms::rebase);
  add_switch("standardize", tr("Standardise"),
             tr("Give each channel mean 0 and deviation 1 over all paths compared"),
             &Transforms::standardize);
  refreshers_.emplace_back(
      [box = grid_->parentWidget()->findChild<QCheckBox*>("standardize")](Options& options) {
        box->setText(options.transforms.mean.empty() ? tr("Standardise") : tr("Standardise, fixed"));
      });
  const Field<bool> auto_scale = [](Options& options) -> bool& { return options.auto_scale; };
  add_row(
      tr("Scale"),
      make_number(
          "scale", tr("Scale"), -1e300, [](Options& options) -> double& { return options.transforms.scale; },
          auto_scale),
      make_switch("auto_scale", tr("Auto"),
                  tr("The greatest scale that keeps each path's kernel with itself near 10"), auto_scale));
  add_switch("basepoint", tr("Basepoint"), tr("Start at the origin, so that position counts"),
             &Transforms::basepoint);
  add_switch("lead_lag", tr("Lead-lag"),
             tr("Pair each channel with itself a step ahead, so that roughness counts"),
             &Transforms::lead_lag);
  add_switch("time", tr("Time channel"), tr("Add a clock, so that speed counts"), &Transforms::time);
  add_row(tr("Weight"),
          make_number("time_weight", tr("Time Weight"), 0,
                      [](Options& options) -> double& { return options.transforms.time_weight; }),
          nullptr, [](const Options& options) { return options.transforms.time; });
}

void SettingsPanel::add_heading(const QString& title, QWidget* beside) {
  QHBoxLayout* row = heading_row(title);
  row->setContentsMargins(0, grid_->count() > 0 ? 2 : 0, 0, 0);
  if (beside != nullptr) {
    row->addWidget(beside);
  }
  grid_->addLayout(row, grid_->rowCount(), 0, 1, 3);
}

QCheckBox* SettingsPanel::make_switch(const char* name, const QString& text, const QString& help,
                                      const Field<bool>& field) {
  auto* box = new QCheckBox(text);
  box->setObjectName(name);
  box->setToolTip(help);
  connect(box, &QCheckBox::clicked, this, [=, this](bool checked) {
    change((checked ? tr("Turn On %1") : tr("Turn Off %1")).arg(text),
           [&](Options& options) { field(options) = checked; });
  });
  refreshers_.emplace_back([=](Options& options) { box->setChecked(field(options)); });
  return box;
}

QWidget* SettingsPanel::make_number(const char* name, const QString& text, double minimum,
                                    const Field<double>& field, const Field<bool>& automatic) {
  auto* box = new NumberBox(minimum);
  box->setObjectName(name);
  connect(box, &NumberBox::valueChanged, this, [=, this](double value) {
    change(tr("Change %1").arg(text), [&](Options& options) {
      if (std::exchange(field(options), value) != value && automatic) {
        automatic(options) = false;
      }
    });
  });
  refreshers_.emplace_back([=](Options& options) { box->show_value(field(options)); });
  return box;
}

void SettingsPanel::add_row(const QString& text, QWidget* control, QWidget* beside,
                            const Condition& applies) {
  const int row = grid_->rowCount();
  control->setAccessibleName(text);
  int column = 0;
  for (QWidget* part : std::initializer_list<QWidget*>{plain_label(text), control, beside}) {
    if (part != nullptr) {
      grid_->addWidget(part, row, column, 1, part == control && beside == nullptr ? 2 : 1);
      ++column;
    }
    if (part != nullptr && applies) {
      refreshers_.emplace_back([=](Options& options) { part->setVisible(applies(options)); });
    }
  }
}

void SettingsPanel::change(const QString& description, const std::function<void(Options&)>& apply) {
  if (!is_refreshing_) {
    edit_settings(bench_, tab_, description, apply);
  }
}

void SettingsPanel::refresh() {
  const QScopedValueRollback guard(is_refreshing_, true);
  Options options = shown_settings(bench_, tab_);
  for (const auto& refresher : refreshers_) {
    refresher(options);
  }
}

}  // namespace sigscope::ui
