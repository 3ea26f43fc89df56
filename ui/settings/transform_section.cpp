#include <QCheckBox>

#include "ui/settings/sections.hpp"

namespace sigscope::ui {

void add_transform_section(SettingsForm& form) {
  form.add_heading(QObject::tr("Transforms, in order"));
  const auto add_switch = [&form](const char* name, const QString& text, const QString& help,
                                  bool Transforms::* member) {
    form.add_line(form.make_switch(
        name, text, help, [member](Options& options) -> bool& { return options.transforms.*member; }));
  };
  add_switch("log", QObject::tr("Logarithm"), QObject::tr("Take logarithms, as for prices"),
             &Transforms::log);
  add_switch("rebase", QObject::tr("Rebase"), QObject::tr("Subtract each path's first point"),
             &Transforms::rebase);
  add_switch("standardize", QObject::tr("Standardise"),
             QObject::tr("Give each channel mean 0 and deviation 1 over all paths compared"),
             &Transforms::standardize);
  form.on_refresh([box = form.findChild<QCheckBox*>("standardize")](Options& options) {
    box->setText(options.transforms.mean.empty() ? QObject::tr("Standardise")
                                                 : QObject::tr("Standardise, fixed"));
  });
  const SettingsForm::Field<bool> auto_scale = [](Options& options) -> bool& { return options.auto_scale; };
  form.add_row(
      QObject::tr("Scale"),
      form.make_number(
          "scale", QObject::tr("Scale"), -1e300,
          [](Options& options) -> double& { return options.transforms.scale; }, auto_scale),
      form.make_switch("auto_scale", QObject::tr("Auto"),
                       QObject::tr("The greatest scale that keeps each path's kernel with itself near 10"),
                       auto_scale));
  add_switch("basepoint", QObject::tr("Basepoint"),
             QObject::tr("Start at the origin, so that position counts"), &Transforms::basepoint);
  add_switch("lead_lag", QObject::tr("Lead-lag"),
             QObject::tr("Pair each channel with itself a step ahead, so that roughness counts"),
             &Transforms::lead_lag);
  add_switch("time", QObject::tr("Time channel"), QObject::tr("Add a clock, so that speed counts"),
             &Transforms::time);
  form.add_row(QObject::tr("Weight"),
               form.make_number("time_weight", QObject::tr("Time Weight"), 0,
                                [](Options& options) -> double& { return options.transforms.time_weight; }),
               nullptr, [](const Options& options) { return options.transforms.time; });
}

}  // namespace sigscope::ui
