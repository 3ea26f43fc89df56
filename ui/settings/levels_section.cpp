#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSpinBox>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "ui/settings/sections.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

constexpr int kUsualHighestLevel = 4;

bool has_levels(const Options& options) {
  return options.levels.highest.has_value();
}

/// Without that, all paths would be alike.
bool weighs_a_level(const std::vector<double>& weights) {
  return weights.size() > 1 && std::isnormal(std::reduce(weights.begin() + 1, weights.end()));
}

/// Levels that are added take the last weight.
void cut_at(int highest, Levels& levels) {
  levels.highest = highest;
  if (!levels.weights.empty()) {
    levels.weights.resize(static_cast<std::size_t>(highest) + 1, levels.weights.back());
  }
  if (!weighs_a_level(levels.weights)) {
    levels.weights.clear();
  }
}

/// Empty if the text is not a sound list. No text is the empty list.
std::optional<std::vector<double>> weights_in(const QString& text) {
  std::vector<double> weights;
  for (const QString& word : text.split(QRegularExpression("[\\s,;]+"), Qt::SkipEmptyParts)) {
    bool is_number = false;
    weights.push_back(word.toDouble(&is_number));
    if (!is_number || !std::isfinite(weights.back()) || weights.back() < 0) {
      return std::nullopt;
    }
  }
  const bool is_sound = weights.empty() || (weighs_a_level(weights) && std::ssize(weights) <= kMaxLevel + 1);
  return is_sound ? std::optional(weights) : std::nullopt;
}

QString text_of_weights(const std::vector<double>& weights) {
  QStringList words;
  for (const double weight : weights) {
    words.append(exact_text(weight));
  }
  return words.join(", ");
}

void add_cut(SettingsForm& form) {
  auto* cuts = new QCheckBox(QObject::tr("Cut at"));
  cuts->setObjectName(QStringLiteral("cut_levels"));
  cuts->setToolTip(QObject::tr("Sum the signature's levels up to this one, in place of all of them"));
  QSpinBox* highest =
      count_box(QStringLiteral("highest_level"), QObject::tr("The highest level"), 1, kMaxLevel);
  highest->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  highest->setValue(kUsualHighestLevel);
  form.add_heading(QObject::tr("Levels"), {cuts, highest});
  QObject::connect(cuts, &QCheckBox::clicked, &form, [&form, highest](bool is_cut) {
    form.change(
        is_cut ? QObject::tr("Turn On Levels") : QObject::tr("Turn Off Levels"),
        [&](Options& options) { options.levels = is_cut ? Levels{.highest = highest->value()} : Levels(); });
  });
  QObject::connect(highest, &QSpinBox::valueChanged, &form, [&form](int level) {
    form.change(QObject::tr("Change Highest Level"),
                [&](Options& options) { cut_at(level, options.levels); });
  });
  form.on_refresh([=](Options& options) {
    cuts->setChecked(has_levels(options));
    highest->setEnabled(has_levels(options));
    highest->setMinimum(std::min(options.levels.highest.value_or(1), 1));
    show_count(*highest, options.levels.highest.value_or(highest->value()));
  });
}

void add_weights(SettingsForm& form) {
  auto* field = new QLineEdit;
  field->setObjectName(QStringLiteral("level_weights"));
  field->setPlaceholderText(QObject::tr("All 1"));
  field->setToolTip(QObject::tr("One for each level from 0. Their number sets the highest level."));
  field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  QLabel* fault = plain_label(
      QObject::tr("Not used. Give 2 to %1 numbers, none below 0, and one after the first above 0.")
          .arg(kMaxLevel + 1));
  fault->setObjectName(QStringLiteral("level_weights_fault"));
  fault->setWordWrap(true);
  form.add_row(QObject::tr("Weights"), field, nullptr, has_levels);
  form.add_line(fault);
  fault->hide();
  QObject::connect(field, &QLineEdit::editingFinished, &form, [=, &form] {
    const std::optional<std::vector<double>> weights = weights_in(field->text());
    fault->setVisible(!weights && !field->isHidden());
    if (weights && !field->isHidden()) {
      form.change(QObject::tr("Change Weights"), [&levels = *weights](Options& options) {
        options.levels.weights = levels;
        options.levels.highest =
            levels.empty() ? options.levels.highest : static_cast<int>(levels.size()) - 1;
      });
    }
  });
  // Only a change of the levels replaces what is being typed.
  form.on_refresh([=, shown = Levels()](Options& options) mutable {
    if (shown != options.levels) {
      shown = options.levels;
      field->setText(text_of_weights(shown.weights));
      fault->hide();
    }
  });
}

}  // namespace

void add_levels_section(SettingsForm& form) {
  add_cut(form);
  add_weights(form);
  form.add_line(form.make_switch(field_named("normalize_levels")),
                [](const Options& options) { return options.levels.highest > 0; });
  form.add_line(form.make_switch(field_named("discrete")), has_levels);
  form.add_line(form.make_switch(field_named("accumulate")), has_levels);
}

}  // namespace sigscope::ui
