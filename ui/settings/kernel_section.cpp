#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QSpinBox>

#include "ui/settings/sections.hpp"
#include "ui/style/formula_edit.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

constexpr double kLeastPositive = 1e-300;

void add_formula(SettingsForm& form) {
  auto* edit = new FormulaEdit(QStringLiteral("formula"), QObject::tr("Formula of the static kernel"),
                               QObject::tr("In dot = x·y, xx = x·x, yy = y·y,\nr2 = |x − y|² and sigma"), 2,
                               [](const std::string& text) { static_cast<void>(KernelFormula(text)); });
  form.add_line(edit);
  QObject::connect(edit, &FormulaEdit::accepted, &form, [&form](const std::string& text) {
    form.change(QObject::tr("Change Formula"),
                [&](Options& options) { options.static_kernel.formula = KernelFormula(text); });
  });
  form.on_refresh([=](Options& options) {
    edit->show_formula(options.static_kernel.formula.text());
    edit->setVisible(options.static_kernel.kind == StaticKernelKind::kFormula);
  });
}

void add_parameters(SettingsForm& form) {
  const auto is_kind = [](StaticKernelKind kind) {
    return [kind](const Options& options) { return options.static_kernel.kind == kind; };
  };
  const SettingsForm::Field<bool> auto_sigma = [](Options& options) -> bool& { return options.auto_sigma; };
  form.add_row(
      QObject::tr("Sigma σ"),
      form.make_number(
          "sigma", QObject::tr("Sigma"), kLeastPositive,
          [](Options& options) -> double& { return options.static_kernel.sigma; }, auto_sigma),
      form.make_switch("auto_sigma", QObject::tr("Auto"),
                       form.tab() == Tab::kScan
                           ? QObject::tr("From the median distance between the windows' points")
                           : QObject::tr("The least sigma that keeps each path's kernel with itself near 10"),
                       auto_sigma),
      [](const Options& options) { return options.static_kernel.has_width(); });
  form.add_row(QObject::tr("Alpha α"),
               form.make_number("alpha", QObject::tr("Alpha"), kLeastPositive,
                                [](Options& options) -> double& { return options.static_kernel.alpha; }),
               nullptr, is_kind(StaticKernelKind::kRationalQuadratic));
  form.add_row(QObject::tr("Gamma γ"),
               form.make_number("gamma", QObject::tr("Gamma"), -1e300,
                                [](Options& options) -> double& { return options.static_kernel.gamma; }),
               nullptr, is_kind(StaticKernelKind::kPolynomial));
  auto* power = new QSpinBox;
  power->setObjectName(QStringLiteral("power"));
  power->setRange(1, kMaxPower);
  power->setKeyboardTracking(false);
  form.add_row(QObject::tr("Power"), power, nullptr, is_kind(StaticKernelKind::kPolynomial));
  QObject::connect(power, &QSpinBox::valueChanged, &form, [&form](int value) {
    form.change(QObject::tr("Change Power"), [&](Options& options) { options.static_kernel.power = value; });
  });

  form.on_refresh([=](Options& options) {
    if (power->value() != options.static_kernel.power) {
      power->setValue(options.static_kernel.power);
    }
  });
}

}  // namespace

void add_kernel_section(SettingsForm& form) {
  form.add_heading(QObject::tr("Static kernel"));
  auto* kinds = new QComboBox;
  kinds->setObjectName(QStringLiteral("static"));
  kinds->setAccessibleName(QObject::tr("Static kernel"));
  kinds->addItems({QObject::tr("Linear"), QObject::tr("RBF"), QObject::tr("Matérn 1/2"),
                   QObject::tr("Matérn 3/2"), QObject::tr("Matérn 5/2"), QObject::tr("Rational quadratic"),
                   QObject::tr("Polynomial"), QObject::tr("Your own formula")});
  QLabel* formula = plain_label({}, TextStyle::kFaint);
  formula->setWordWrap(true);
  form.add_line(kinds);
  form.add_line(formula);
  QObject::connect(kinds, &QComboBox::activated, &form, [&form](int index) {
    form.change(QObject::tr("Change Static Kernel"),
                [&](Options& options) { options.static_kernel.kind = static_cast<StaticKernelKind>(index); });
  });
  form.on_refresh([=](Options& options) {
    const StaticKernel& kernel = options.static_kernel;
    kinds->setCurrentIndex(static_cast<int>(kernel.kind));
    formula->setText("K = " + QString::fromUtf8(formula_of(kernel.kind)) +
                     (kernel.is_radial() ? ", r = |x − y|" : ""));
    formula->setVisible(kernel.kind != StaticKernelKind::kFormula);
  });
  add_formula(form);
  add_parameters(form);
  if (form.tab() == Tab::kCollection) {
    form.add_line(
        form.make_switch("normalize", QObject::tr("Normalise"),
                         QObject::tr("Similarities, k(x, y) / √(k(x, x) k(y, y)), in place of kernels"),
                         [](Options& options) -> bool& { return options.normalize; }));
  }
}

}  // namespace sigscope::ui
