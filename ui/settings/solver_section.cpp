#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <algorithm>

#include "ui/settings/sections.hpp"
#include "ui/style/theme.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

/// The slider's end, unless a higher order has been set another way.
constexpr int kUsualHighestOrder = 8;

int& order_of(Options& options, Role role) {
  return role == Role::kX ? options.order_x : options.order_y;
}

/// With no `linked` box, the slider sets both orders.
void add_order(SettingsForm& form, Role role, const QCheckBox* linked) {
  const bool is_shared = linked == nullptr;
  auto* slider = new QSlider(Qt::Horizontal);
  slider->setObjectName("order_" + letter_of(role).toLower());
  slider->setToolTip(QObject::tr("Each segment of %1 is solved in 2^order steps")
                         .arg(is_shared ? QObject::tr("a path") : letter_of(role)));
  slider->setPageStep(1);
  slider->setMaximum(kUsualHighestOrder);
  QPalette tinted;
  tinted.setColor(QPalette::Highlight, is_shared ? theme().accent : colour_of(role));
  slider->setPalette(tinted);
  QLabel* value = plain_label();
  value->setAlignment(Qt::AlignCenter);
  form.add_row(is_shared ? QObject::tr("Order") : QObject::tr("Order %1").arg(letter_of(role)), slider,
               value);

  QObject::connect(slider, &QSlider::sliderPressed, &form, [&form] { form.document().begin_gesture(); });
  QObject::connect(slider, &QSlider::sliderReleased, &form.document(), &Document::end_gesture);
  QObject::connect(slider, &QSlider::valueChanged, &form, [=, &form](int order) {
    form.change(QObject::tr("Change Order"), [&](Options& options) {
      order_of(options, role) = order;
      order_of(options, is_shared || linked->isChecked() ? other_than(role) : role) = order;
      options.auto_order = false;
      options.tolerance = 0;
    });
  });
  form.on_refresh([=](Options& options) {
    slider->setMaximum(std::max(slider->maximum(), order_of(options, role)));
    slider->setValue(order_of(options, role));
    value->setNum(order_of(options, role));
  });
}

void add_orders(SettingsForm& form) {
  const std::array rules{QObject::tr("Raise the order until the error is about 0.1%"),
                         QObject::tr("About 64 steps to a path, or fewer if that would take long"),
                         QObject::tr("The least order, up to 3, at which a similarity is within 0.005")};
  form.add_heading(
      QObject::tr("Dyadic order"),
      form.make_switch("auto_order", QObject::tr("Auto"), rules.at(static_cast<std::size_t>(form.tab())),
                       [](Options& options) -> bool& { return options.auto_order; }));
  if (form.tab() != Tab::kPair) {
    add_order(form, Role::kX, nullptr);
    return;
  }
  auto* linked = new QCheckBox(QObject::tr("Same for both paths"));
  linked->setObjectName(QStringLiteral("linked"));
  linked->setChecked(true);
  add_order(form, Role::kX, linked);
  add_order(form, Role::kY, linked);
  form.add_line(linked);
  QObject::connect(linked, &QCheckBox::clicked, &form, [&form](bool checked) {
    if (checked) {
      form.change(QObject::tr("Link Orders"), [](Options& options) { options.order_y = options.order_x; });
    }
  });
  form.on_refresh([linked](Options& options) {
    linked->setChecked(linked->isChecked() && options.order_x == options.order_y);
  });
}

void add_solver(SettingsForm& form) {
  auto* solvers = new QComboBox;
  solvers->setObjectName(QStringLiteral("solver"));
  solvers->setToolTip(
      QObject::tr("The series is far more accurate, and costs more per cell. It needs no order above 0."));
  solvers->addItem(QObject::tr("Finite differences"), 0);
  for (const int degree : kSeriesDegrees) {
    solvers->addItem(QObject::tr("Series, degree %1").arg(degree), degree);
  }
  form.add_row(QObject::tr("Solver"), solvers);
  QObject::connect(solvers, &QComboBox::activated, &form, [&form, solvers] {
    form.change(QObject::tr("Change Solver"), [degree = solvers->currentData().toInt()](Options& options) {
      options.solver = degree > 0 ? Solver::kSeries : Solver::kFiniteDifference;
      options.degree = degree > 0 ? degree : options.degree;
      options.tolerance = 0;
    });
  });

  auto* precisions = new QComboBox;
  precisions->setObjectName(QStringLiteral("precision"));
  precisions->setToolTip(QObject::tr("float32 keeps about five digits, and is much faster on desktop GPUs"));
  precisions->addItems({QStringLiteral("float64"), QStringLiteral("float32")});
  form.add_row(QObject::tr("Precision"), precisions);
  QObject::connect(precisions, &QComboBox::activated, &form, [&form](int index) {
    form.change(QObject::tr("Change Precision"),
                [&](Options& options) { options.precision = static_cast<Precision>(index); });
  });

  form.on_refresh([=](Options& options) {
    solvers->setCurrentIndex(solvers->findData(
        options.solver == Solver::kSeries ? *std::ranges::lower_bound(kSeriesDegrees, options.degree) : 0));
    precisions->setCurrentIndex(static_cast<int>(options.precision));
  });
}

void add_tolerance(SettingsForm& form) {
  auto* tolerances = new QComboBox;
  tolerances->setObjectName(QStringLiteral("tolerance"));
  tolerances->setToolTip(
      QObject::tr("Use the cheapest solver and order whose error is within this share of the kernel,\n"
                  "or of 1 if that is larger"));
  tolerances->addItem(QObject::tr("None"), 0.0);
  const auto index_of = [tolerances](double tolerance) {
    if (tolerances->findData(tolerance) < 0) {
      tolerances->addItem(number_text(tolerance), tolerance);
    }
    return tolerances->findData(tolerance);
  };
  for (const double tolerance : {1e-2, 1e-3, 1e-4, 1e-6, 1e-8, 1e-10}) {
    index_of(tolerance);
  }
  form.add_row(QObject::tr("Tolerance"), tolerances);
  QObject::connect(tolerances, &QComboBox::activated, &form, [&form, tolerances] {
    form.change(QObject::tr("Change Tolerance"),
                [&](Options& options) { options.tolerance = tolerances->currentData().toDouble(); });
  });
  form.on_refresh([=](Options& options) { tolerances->setCurrentIndex(index_of(options.tolerance)); });
}

}  // namespace

void add_solver_section(SettingsForm& form) {
  add_orders(form);
  add_solver(form);
  if (form.tab() == Tab::kPair) {
    add_tolerance(form);
  }
}

}  // namespace sigscope::ui
