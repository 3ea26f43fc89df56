#include "ui/import/guess_form.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <algorithm>

#include "sigscope/limits.hpp"
#include "ui/model/importing.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

bool always(const ReadOptions& /*guesses*/) {
  return true;
}

bool is_table(const ReadOptions& guesses) {
  return guesses.format == FileFormat::kTable;
}

bool has_dates(const ReadOptions& guesses) {
  return guesses.time_column && !guesses.epoch;
}

bool is_wide_table(const ReadOptions& guesses) {
  return guesses.wide == true;
}

template <std::size_t kCount>
bool has_axes(const ReadOptions& guesses) {
  return guesses.axes.size() == kCount;
}

using NamedAxes = std::vector<std::pair<QString, std::vector<Axis>>>;

/// Every order of every set of axes that has the points in it.
NamedAxes orders_of(std::initializer_list<std::vector<Axis>> sets) {
  const QStringList names{GuessForm::tr("paths"), GuessForm::tr("points"), GuessForm::tr("channels")};
  NamedAxes choices{{}};
  for (std::vector<Axis> axes : sets) {
    do {
      QStringList words;
      std::ranges::transform(axes, std::back_inserter(words),
                             [&](Axis axis) { return names[static_cast<int>(axis)]; });
      choices.emplace_back(words.join(" × "), axes);
    } while (std::ranges::next_permutation(axes).found);
  }
  return choices;
}

QString automatic(const QString& guess) {
  return guess.isEmpty() ? GuessForm::tr("Auto") : GuessForm::tr("Auto: %1").arg(guess);
}

/// A line's number. Its first step from "Auto" starts from the guess.
class LineBox : public QSpinBox {
 public:
  explicit LineBox(int lowest) {
    setRange(lowest - 1, INT_MAX);
    setKeyboardTracking(false);
    setLocale(QLocale::c());
  }

  void show_line(const std::optional<std::size_t>& given, const std::optional<std::size_t>& guess) {
    guess_ = guess ? static_cast<int>(*guess) : minimum();
    const QSignalBlocker blocker(this);
    if (const QString text = automatic(guess ? textFromValue(guess_) : QString());
        !given && text != specialValueText()) {
      setSpecialValueText(text);
    }
    if (const int line = given ? static_cast<int>(*given) : minimum(); line != value()) {
      setValue(line);
    }
  }
  [[nodiscard]] std::optional<std::size_t> line() const {
    return value() == minimum() ? std::nullopt : std::optional<std::size_t>(value());
  }

  void stepBy(int steps) override { setValue((value() == minimum() ? guess_ : value()) + steps); }

 protected:
  [[nodiscard]] StepEnabled stepEnabled() const override { return StepUpEnabled | StepDownEnabled; }
  [[nodiscard]] QString textFromValue(int line) const override {
    return line == 0 ? GuessForm::tr("none") : QString::number(line);
  }
  [[nodiscard]] int valueFromText(const QString& text) const override {
    return text == textFromValue(0) ? 0 : QSpinBox::valueFromText(text);
  }

 private:
  int guess_ = 0;
};

}  // namespace

GuessForm::GuessForm() : form_(new QVBoxLayout(this)) {
  form_->setContentsMargins({});
  add_choice<std::optional<FileFormat>>({"format", tr("Format"), always, true}, &ReadOptions::format,
                                        {{},
                                         {tr("table"), FileFormat::kTable},
                                         {".npy", FileFormat::kNpy},
                                         {".npz", FileFormat::kNpz},
                                         {".ts", FileFormat::kTs},
                                         {".arff", FileFormat::kArff},
                                         {"GPX", FileFormat::kGpx}});
  add_table_rows();
  add_time_rows();
  add_choice({"axes", tr("Axes"), has_axes<2>}, &ReadOptions::axes,
             orders_of({{Axis::kPoints, Axis::kChannels}, {Axis::kPaths, Axis::kPoints}}));
  add_choice({"axes", tr("Axes"), has_axes<3>}, &ReadOptions::axes,
             orders_of({{Axis::kPaths, Axis::kPoints, Axis::kChannels}}));
  add_choice<Gaps>(
      {"gaps", tr("Gaps"), always}, &ReadOptions::gaps,
      {{tr("Interpolate"), Gaps::kFill}, {tr("Drop the point"), Gaps::kDrop}, {tr("Refuse"), Gaps::kRefuse}});
  form_->addStretch();
}

void GuessForm::add_table_rows() {
  add_choice<std::optional<char>>({"separator", tr("Separator"), is_table, true}, &ReadOptions::separator,
                                  {{},
                                   {tr("comma"), ','},
                                   {tr("semicolon"), ';'},
                                   {tr("tab"), '\t'},
                                   {tr("bar"), '|'},
                                   {tr("spaces"), ' '}});
  add_choice<std::optional<char>>({"decimal", tr("Decimal mark"), is_table}, &ReadOptions::decimal_mark,
                                  {{}, {tr("point"), '.'}, {tr("comma"), ','}});
  add_line({"header", tr("Header line"), is_table}, &ReadOptions::header_line, 0);
  add_line({"lines", tr("First line"), is_table}, &ReadOptions::first_line, 1);
  add_line({"lines", tr("Last line"), is_table}, &ReadOptions::last_line, 1);
  add_choice<std::optional<bool>>({"wide", tr("Each row is"), is_table, true}, &ReadOptions::wide,
                                  {{}, {tr("a point (long)"), false}, {tr("a path (wide)"), true}});
  auto* channels = new QSpinBox;
  channels->setRange(1, kMaxChannels);
  channels->setKeyboardTracking(false);
  const Row row{"channels", tr("Channels"), is_wide_table};
  add_row(row, channels, [this, channels](const ReadOptions&) {
    const QSignalBlocker blocker(channels);
    channels->setValue(options_.channels);
  });
  connect(channels, &QSpinBox::valueChanged, this, [this, row](int count) {
    options_.channels = count;
    announce(row);
  });
}

void GuessForm::add_time_rows() {
  add_choice<DateOrder>({"dates", tr("Dates"), has_dates}, &ReadOptions::date_order,
                        {{},
                         {tr("day first"), DateOrder::kDayFirst},
                         {tr("month first"), DateOrder::kMonthFirst},
                         {tr("year first"), DateOrder::kYearFirst}});
  add_choice<std::optional<Epoch>>(
      {"epoch", tr("Epoch times"), [](const ReadOptions& guesses) { return guesses.epoch.has_value(); }},
      &ReadOptions::epoch,
      {{},
       {tr("no, plain numbers"), Epoch::kNone},
       {tr("seconds"), Epoch::kSeconds},
       {tr("milliseconds"), Epoch::kMilliseconds},
       {tr("microseconds"), Epoch::kMicroseconds},
       {tr("nanoseconds"), Epoch::kNanoseconds}});
}

void GuessForm::add_row(const Row& row, QWidget* control,
                        const std::function<void(const ReadOptions&)>& follow) {
  const int digit = fontMetrics().horizontalAdvance('0');
  control->setObjectName("import_" + row.label.toLower().replace(' ', '_'));
  control->setAccessibleName(row.label);
  control->setToolTip(tr("--%1 on the command line").arg(row.name));
  control->setFixedWidth(31 * digit);
  auto* line = new QHBoxLayout(new QWidget);
  line->setContentsMargins({});
  line->addWidget(plain_label(row.label), 1);
  line->addWidget(control);
  form_->addWidget(line->parentWidget());
  followers_.emplace_back([=](const ReadOptions& guesses) {
    line->parentWidget()->setVisible(row.applies(guesses));
    follow(guesses);
  });
}

template <class Value>
void GuessForm::add_choice(const Row& row, Value ReadOptions::* member, const Choices<Value>& choices) {
  auto* box = new QComboBox;
  for (const auto& choice : choices) {
    box->addItem(choice.first);
  }
  add_row(row, box, [=, this](const ReadOptions& guesses) {
    const auto index_of = [&](const Value& value) {
      return static_cast<std::size_t>(std::ranges::find(choices, value, &Choices<Value>::value_type::second) -
                                      choices.begin()) %
             choices.size();
    };
    const std::size_t given = index_of(options_.*member);
    box->setCurrentIndex(static_cast<int>(given));
    if (choices.front().first.isEmpty()) {
      box->setItemText(0, automatic(given == 0 ? choices[index_of(guesses.*member)].first : QString()));
    }
  });
  connect(box, &QComboBox::activated, this, [=, this](int index) {
    options_.*member = choices[static_cast<std::size_t>(index)].second;
    announce(row);
  });
}

void GuessForm::add_line(const Row& row, std::optional<std::size_t> ReadOptions::* member, int lowest) {
  auto* box = new LineBox(lowest);
  add_row(row, box,
          [=, this](const ReadOptions& guesses) { box->show_line(options_.*member, guesses.*member); });
  connect(box, &QSpinBox::valueChanged, this, [=, this] {
    options_.*member = box->line();
    announce(row);
  });
}

void GuessForm::announce(const Row& row) {
  options_ = row.moves_columns ? without_column_roles(options_) : options_;
  emit changed(options_);
}

void GuessForm::show_reading(const ReadOptions& options, const Findings& findings) {
  options_ = options;
  for (const auto& follow : followers_) {
    follow(findings.guesses);
  }
}

}  // namespace sigscope::ui
