#include <QCheckBox>

#include "ui/settings/sections.hpp"

namespace sigscope::ui {

void add_transform_section(SettingsForm& form) {
  form.add_heading(QObject::tr("Transforms, in order"));
  for (const Field& field : option_fields()) {
    if (field.group == FieldGroup::kTransforms) {
      form.add_field(field);
    }
  }
  form.on_refresh([box = form.findChild<QCheckBox*>("standardize")](Options& options) {
    box->setText(options.transforms.mean.empty() ? QObject::tr("Standardise")
                                                 : QObject::tr("Standardise, fixed"));
  });
}

}  // namespace sigscope::ui
