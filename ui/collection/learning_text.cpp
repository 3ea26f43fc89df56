#include "ui/collection/learning_text.hpp"

#include "sigscope/regress.hpp"
#include "ui/collection/common.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

QString percentage(double share, int decimals) {
  return QString::number(100 * share, 'f', decimals) + '%';
}

QString kernel_text(const Options& options, Aspect aspect = Aspect::kPath) {
  const Transforms& transforms = options.transforms;
  QStringList parts{aspect_text(aspect)};
  if (transforms.increments) {
    parts.front() = aspect == Aspect::kPath ? QObject::tr("increments")
                                            : QObject::tr("increments of %1").arg(parts.front());
  }
  if (transforms.lags > 1) {
    parts.front() += QObject::tr(" at %1 lags").arg(transforms.lags);
  }
  if (options.levels.accumulate) {
    parts.append(QObject::tr("accumulated"));
  }
  parts.append(options.static_kernel.has_width()
                   ? QObject::tr("σ %1").arg(number_text(options.static_kernel.sigma, 3))
                   : QObject::tr("scale %1").arg(number_text(transforms.scale, 3)));
  parts.append(transforms.time ? QObject::tr("time weight %1").arg(number_text(transforms.time_weight, 3))
                               : QObject::tr("no time"));
  parts.append(transforms.basepoint ? QObject::tr("basepoint") : QObject::tr("no basepoint"));
  return parts.join(", ");
}

QString model_summary(const Learnt& learnt) {
  const Predictor* predictor = learnt.predictor();
  if (predictor == nullptr) {
    return QObject::tr("The kernel: %1.").arg(kernel_text(learnt.options()));
  }
  const QString best = kernel_text(predictor->kernels.front().options, predictor->kernels.front().aspect);
  if (predictor->kernels.size() == 1) {
    return QObject::tr("The kernel: %1.").arg(best);
  }
  return QObject::tr("The model averages %1 kernels. The best, at %2: %3.")
      .arg(QString::number(predictor->kernels.size()), percentage(predictor->kernels.front().weight, 0),
           best);
}

QString prediction_text(const Learnt& learnt, std::size_t path) {
  if (learnt.regression) {
    return number_text(learnt.regression->predictions[path], 4);
  }
  const Classification& result = *learnt.classification;
  const QString predicted = line_of(result.predictions[path]);
  return path < result.confidences.size()
             ? QObject::tr("%1 (%2 sure)")
                   .arg(predicted, percentage(std::min(result.confidences[path], 0.99), 0))
             : predicted;
}

QString account_of(int path, const Learnt& learnt, const Pool& pool) {
  const std::string& label = pool[path].label;
  QString predicted = prediction_text(learnt, static_cast<std::size_t>(path));
  if (learnt.is_learnt_from_x() && pool.role_of(path) == Role::kX && !label.empty()) {
    predicted = QObject::tr("%1 when held out of the training").arg(predicted);
  }
  return QObject::tr("Path “%1” %2, and is taken for %3.")
      .arg(line_of(pool.name_of(path)),
           label.empty() ? QObject::tr("has no label") : QObject::tr("is %1").arg(line_of(label)), predicted);
}

void add_cautions(const Learnt& learnt, const Pool& pool, const Collection& collection,
                  std::vector<Message>& messages) {
  if (fixed_for_learning(collection.options, collection.by_hand) !=
      fixed_for_learning(learnt.options(), collection.by_hand)) {
    messages.push_back(
        {"warning", QObject::tr("This was made with other settings. Learn again to use the present ones.")});
  }
  for (const std::string& note :
       (learnt.regression ? notes_on_regression : notes_on)(pool.set(Role::kX), pool.set(Role::kY))) {
    messages.push_back({"note", as_sentence(note)});
  }
}

}  // namespace

Headline headline_for(const SetSolver& sets, Role role) {
  const Learnt learnt = sets.learnt();
  const QString manner =
      role == Role::kX && learnt.is_learnt_from_x() ? QObject::tr(", held out") : QString();
  const std::span<const Path> paths = sets.pool()->set(role);
  if (std::ranges::count(paths, "", &Path::label) == std::ssize(paths)) {
    return {QStringLiteral("–")};
  }
  if (const auto& result = learnt.classification) {
    return {percentage(role == Role::kX ? result->validation_accuracy : result->accuracy.value_or(0), 1),
            QObject::tr("right") + manner};
  }
  const std::optional<Goodness> goodness =
      role == Role::kX ? learnt.regression->validation : learnt.regression->test;
  if (!goodness) {
    return {QStringLiteral("–")};
  }
  return {goodness->r2 ? QString::number(*goodness->r2, 'f', 3) : QStringLiteral("–"),
          QObject::tr("R²; RMSE %1").arg(number_text(goodness->rmse, 3))};
}

std::vector<Message> messages_on_learning(const SetSolver& sets, const Collection& collection) {
  const Learnt learnt = sets.learnt();
  const Pool& pool = *sets.pool();
  std::vector<Message> messages;
  if (const std::optional<Error>& failure = sets.learning_failure()) {
    messages.push_back(message_of(*failure));
  }
  if (sets.selection().size() == 1) {
    messages.push_back({"note", account_of(sets.selection().front(), learnt, pool)});
  }
  for (const Warning& warning :
       (learnt.regression ? learnt.regression->summary : learnt.classification->summary).warnings) {
    messages.push_back({"warning", as_sentence(warning.message)});
  }
  if (learnt.is_learnt_from_x()) {
    add_cautions(learnt, pool, collection, messages);
  } else {
    messages.push_back({"note", QObject::tr("These are the predictions of a saved model.")});
  }
  if (const auto& result = learnt.classification) {
    const QString own = learnt.is_learnt_from_x() ? QObject::tr("held-out paths of X") : QObject::tr("X");
    messages.push_back(
        {"note", QObject::tr("The matrix is of %1. Click a cell, and then a path in the gallery.")
                     .arg(result->accuracy ? QObject::tr("Y") : own)});
  }
  messages.push_back({"note", model_summary(learnt)});
  return messages;
}

}  // namespace sigscope::ui
