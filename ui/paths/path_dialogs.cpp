#include "ui/paths/path_dialogs.hpp"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QRegularExpression>
#include <QtMath>

#include "sigscope/generators.hpp"
#include "sigscope/limits.hpp"
#include "sigscope/path_edits.hpp"
#include "sigscope/text.hpp"
#include "ui/model/dates.hpp"
#include "ui/model/opening.hpp"
#include "ui/model/pair/path_list_edits.hpp"
#include "ui/paths/preview_dialog.hpp"

namespace sigscope::ui {
namespace {

constexpr int kMostPoints = 10'000'000;
constexpr double kAnyNumber = -1e300;

QString tr(const char* text) {
  return PreviewDialog::tr(text);
}

/// A form about the current path.
struct PathForm {
  using Change = std::function<Path(const Path&)>;

  std::size_t entry;
  PathPointer path;
  PreviewDialog& dialog;

  PathForm(QWidget& parent, Workbench& bench, const QString& title)
      : entry(bench.view.state().current_path),
        path(bench.document.state().paths.at(entry).path),
        dialog(*new PreviewDialog(parent, bench, title)) {}

  [[nodiscard]] QStringList channel_names() const {
    QStringList names;
    for (Eigen::Index channel = 0; channel < path->channels(); ++channel) {
      names.append(QString::fromStdString(path->channel_name(channel)));
    }
    return names;
  }

  void start(const std::function<Change()>& read_form) const {
    dialog.start([read_form, at = entry] {
      return [at, change = read_form()](DocumentState state) {
        const Path& before = *state.paths.at(at).path;
        Path after = change(before);
        return have_same_numbers(before, after) ? state : with_path(std::move(state), at, std::move(after));
      };
    });
  }
};

/// A round number, about a twentieth of a channel's range.
double step_for(const Path& path, Eigen::Index channel) {
  const double range = path.points.col(channel).maxCoeff() - path.points.col(channel).minCoeff();
  return std::isnormal(range) ? std::pow(10, std::round(std::log10(range / 20))) : 0.1;
}

/// `range` is FROM..TO, or one year, month or day. Without a `channel` it has them all.
Path stretch_of(const Path& whole, const QString& range, std::optional<Eigen::Index> channel) {
  const std::string text = range.simplified().replace(QRegularExpression(R"( ?\.\. ?)"), "..").toStdString();
  Path part = cropped(whole, range.contains("..") ? PathRange::parse(text) : PathRange{text, text});
  part.name = text + " of " + whole.name;
  if (channel) {
    part.points = part.points.col(*channel).eval();
    part.channel_names = {whole.channel_name(*channel)};
  }
  return part;
}

}  // namespace

void ask_to_move(QWidget& parent, Workbench& bench) {
  constexpr Eigen::Index kMostRows = 12;
  const PathForm form(parent, bench, tr("Move Path"));
  const Eigen::Index channels = form.path->channels();
  const QStringList names = form.channel_names();
  std::vector<QDoubleSpinBox*> boxes(static_cast<std::size_t>(channels <= kMostRows ? channels : 1));
  QComboBox* only = channels <= kMostRows ? nullptr : form.dialog.add_choice("channel", tr("Channel"), names);
  for (int row = 0; row < std::ssize(boxes); ++row) {
    boxes[static_cast<std::size_t>(row)] = form.dialog.add_number(
        QStringLiteral("offset_%1").arg(row), only != nullptr ? tr("By") : tr("%1 by").arg(names[row]), 0,
        kAnyNumber, step_for(*form.path, row));
  }
  form.start([=] {
    Eigen::RowVectorXd offset = Eigen::RowVectorXd::Zero(channels);
    std::ranges::transform(boxes, offset.begin() + (only != nullptr ? only->currentIndex() : 0),
                           &QDoubleSpinBox::value);
    return [offset](const Path& path) { return translated(path, offset); };
  });
}

void ask_to_rotate(QWidget& parent, Workbench& bench) {
  const PathForm form(parent, bench, tr("Rotate Path"));
  const QDoubleSpinBox* angle = form.dialog.add_number("angle", tr("Degrees"), 0, kAnyNumber, 15);
  const QComboBox* from = form.dialog.add_choice("from", tr("From"), form.channel_names(), 0);
  const QComboBox* to = form.dialog.add_choice("to", tr("Towards"), form.channel_names(), 1);
  form.start([=] {
    return [radians = qDegreesToRadians(angle->value()), first = from->currentIndex(),
            second = to->currentIndex()](const Path& path) { return rotated(path, radians, first, second); };
  });
}

void ask_to_scale(QWidget& parent, Workbench& bench) {
  const PathForm form(parent, bench, tr("Scale Path"));
  const QDoubleSpinBox* factor = form.dialog.add_number("factor", tr("Factor"), 1, kAnyNumber);
  const QComboBox* only =
      form.dialog.add_choice("channel", tr("Channel"), QStringList{tr("All")} + form.channel_names());
  form.start([=, channels = form.path->channels()] {
    Eigen::RowVectorXd factors =
        Eigen::RowVectorXd::Constant(channels, only->currentIndex() == 0 ? factor->value() : 1);
    factors[std::max(only->currentIndex() - 1, 0)] = factor->value();
    return [factors](const Path& path) { return scaled(path, factors); };
  });
}

void ask_to_smooth(QWidget& parent, Workbench& bench) {
  const PathForm form(parent, bench, tr("Smooth Path"));
  const QDoubleSpinBox* box = form.dialog.add_number("width", tr("Width in points"), 2, 0);
  form.start([box] { return [width = box->value()](const Path& path) { return smoothed(path, width); }; });
}

void ask_to_resample(QWidget& parent, Workbench& bench) {
  const PathForm form(parent, bench, tr("Resample Path"));
  const QSpinBox* points =
      form.dialog.add_integer("length", tr("Points"), static_cast<int>(form.path->length()), 2, kMostPoints);
  const QComboBox* evenly =
      form.dialog.add_choice("spacing", tr("Evenly in"), {tr("Time"), tr("Arc length")});
  form.start([=] {
    return [length = points->value(), spacing = static_cast<Spacing>(evenly->currentIndex())](
               const Path& path) { return resampled(path, length, spacing); };
  });
}

void ask_to_crop(QWidget& parent, Workbench& bench) {
  const PathForm form(parent, bench, tr("Crop Path"));
  const Path& whole = *form.path;
  const QLineEdit* from = form.dialog.add_text(
      "from", whole.times.empty() ? tr("From point") : tr("From time"), point_text(whole, 0));
  const QLineEdit* to = form.dialog.add_text("to", tr("To"), point_text(whole, whole.length() - 1));
  form.start([=] {
    return [range = PathRange{from->text().trimmed().toStdString(), to->text().trimmed().toStdString()}](
               const Path& path) { return cropped(path, range); };
  });
}

void ask_to_compare_ranges(QWidget& parent, Workbench& bench) {
  const PathForm form(parent, bench, tr("Compare Two Ranges"));
  const PathPointer& whole = form.path;
  const Eigen::Index last = whole->length() - 1;
  const ByRole<QString> halves{point_text(*whole, 0) + ".." + point_text(*whole, last / 2),
                               point_text(*whole, last / 2) + ".." + point_text(*whole, last)};
  ByRole<QLineEdit*> fields;
  for (const Role role : kRoles) {
    fields[role] = form.dialog.add_text("range_" + letter_of(role).toLower(), letter_of(role), halves[role]);
    fields[role]->setMinimumWidth(24 * parent.fontMetrics().horizontalAdvance('0'));
  }
  form.dialog.add_hint(whole->times_are_dates ? tr("FROM..TO, or a year or month: 2024, 2024-03")
                                              : tr("FROM..TO, with both ends included"));
  const QComboBox* only =
      form.dialog.add_choice("channel", tr("Channel"), QStringList{tr("All")} + form.channel_names());
  form.dialog.start([=] {
    const auto channel =
        only->currentIndex() > 0 ? std::optional<Eigen::Index>(only->currentIndex() - 1) : std::nullopt;
    return [whole, channel, x = fields.x->text(), y = fields.y->text()](DocumentState state) {
      return with_parts(std::move(state), {stretch_of(*whole, x, channel), stretch_of(*whole, y, channel)});
    };
  });
}

void ask_to_generate(QWidget& parent, Workbench& bench) {
  auto* dialog = new PreviewDialog(parent, bench, tr("Generate Path"));
  const Generator usual;
  const QComboBox* shape =
      dialog->add_choice("shape", tr("Shape"),
                         {tr("Brownian motion"), tr("Fractional Brownian motion"), tr("Ornstein–Uhlenbeck"),
                          tr("Line"), tr("Circle"), tr("Spiral"), tr("Wave")});
  const QSpinBox* length =
      dialog->add_integer("length", tr("Points"), static_cast<int>(usual.length), 2, kMostPoints);
  const QSpinBox* channels = dialog->add_integer(
      "channels", tr("Channels"), static_cast<int>(bench.document.state().path(Role::kY).channels()), 1,
      kMaxChannels);
  const QDoubleSpinBox* size = dialog->add_number("size", tr("Size"), usual.size, kAnyNumber);
  QDoubleSpinBox* hurst = dialog->add_number("hurst", tr("Hurst exponent"), 0.7, 0, 0.05);
  QDoubleSpinBox* reversion = dialog->add_number("reversion", tr("Reversion rate"), usual.reversion, 0);
  QDoubleSpinBox* turns = dialog->add_number("turns", tr("Turns"), usual.turns, kAnyNumber, 0.25);
  const QDoubleSpinBox* noise = dialog->add_number("noise", tr("Added noise"), 0, 0, 0.01);
  const QSpinBox* seed = dialog->add_integer("seed", tr("Seed"), 1, 0, INT_MAX);
  const QComboBox* use = dialog->add_choice("use", tr("Use as"), {"X", "Y", tr("X, and the next seed as Y")});
  dialog->start([=] {
    const Generator generator{kShapes.at(static_cast<std::size_t>(shape->currentIndex())),
                              length->value(),
                              channels->value(),
                              size->value(),
                              turns->value(),
                              hurst->value(),
                              reversion->value(),
                              noise->value(),
                              static_cast<std::uint64_t>(seed->value())};
    dialog->show_row(hurst, generator.shape == Shape::kFractionalBrownian);
    dialog->show_row(reversion, generator.shape == Shape::kOrnsteinUhlenbeck);
    dialog->show_row(turns, !is_random(generator.shape) && generator.shape != Shape::kLine);
    const std::optional<Role> role =
        use->currentIndex() < 2 ? std::optional(static_cast<Role>(use->currentIndex())) : std::nullopt;
    return
        [generator, role](DocumentState state) { return with_generated(std::move(state), generator, role); };
  });
}

}  // namespace sigscope::ui
