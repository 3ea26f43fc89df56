#include "ui/import/import_dialog.hpp"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFontDatabase>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPointer>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <algorithm>
#include <set>

#include "ui/import/column_table.hpp"
#include "ui/import/guess_form.hpp"
#include "ui/import/question_bar.hpp"
#include "ui/model/dates.hpp"
#include "ui/plot/chart.hpp"
#include "ui/plot/lanes.hpp"
#include "ui/style/message_list.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

QString counted(qlonglong count, const QString& one, const QString& several) {
  return QStringLiteral("%1 %2").arg(count).arg(count == 1 ? one : several);
}

QString summary_of(const std::vector<PathPointer>& paths) {
  const auto [shortest, longest] = std::ranges::minmax(paths, {}, &Path::length);
  const Path& first = *paths.front();
  std::set<std::string_view> labels;
  std::ranges::for_each(paths, [&](const PathPointer& path) { labels.insert(path->label); });
  labels.erase("");
  QStringList parts{
      counted(std::ssize(paths), ImportDialog::tr("path"), ImportDialog::tr("paths")),
      (shortest->length() < longest->length() ? ImportDialog::tr("%1 to ").arg(shortest->length())
                                              : QString()) +
          counted(longest->length(), ImportDialog::tr("point"), ImportDialog::tr("points")),
      counted(first.channels(), ImportDialog::tr("channel"), ImportDialog::tr("channels"))};
  if (!labels.empty()) {
    parts.append(
        counted(std::ssize(labels), ImportDialog::tr("label"), ImportDialog::tr("different labels")));
  }
  if (paths.size() == 1 && !first.times.empty()) {
    parts.append(ImportDialog::tr("%1 to %2")
                     .arg(time_text(first, first.times.front()), time_text(first, first.times.back())));
  }
  return parts.join("  ·  ");
}

/// The first channels of the first two paths.
ChartData preview_of(const std::vector<PathPointer>& paths) {
  constexpr int kMostLanes = 6;
  if (paths.empty()) {
    return {.notice = ImportDialog::tr("There are no paths to show.")};
  }
  return lanes_of({paths.front(), paths[paths.size() > 1 ? 1 : 0]}, kMostLanes, kMostLanes);
}

QWidget* titled(QLabel* title, QWidget* part) {
  auto* column = new QVBoxLayout(new QWidget);
  column->setContentsMargins({});
  column->setSpacing(4);
  column->addWidget(title);
  column->addWidget(part, 1);
  return column->parentWidget();
}

QWidget* titled(const QString& title, QWidget* part) {
  return titled(plain_label(title, TextStyle::kHeading), part);
}

}  // namespace

ImportDialog::ImportDialog(QWidget& parent, Jobs& jobs, Import first, bool wants_set)
    : QDialog(parent.window()),
      import_(std::move(first)),
      wants_set_(wants_set),
      question_(new QuestionBar),
      form_(new GuessForm),
      text_title_(plain_label({}, TextStyle::kHeading)),
      text_(new QPlainTextEdit),
      table_(new ColumnTable),
      chart_(new Chart(QStringLiteral("import_plot"), tr("The first paths, channel by channel"))),
      messages_(new MessageList),
      summary_(steady_label(QStringLiteral("import_summary"))),
      progress_(new QProgressBar),
      task_(jobs),
      plotting_(jobs) {
  setWindowTitle(tr("Import %1").arg(import_.source->name()));
  setAttribute(Qt::WA_DeleteOnClose);
  text_->setObjectName(QStringLiteral("import_text"));
  text_->setAccessibleName(tr("The start of the file"));
  text_->setReadOnly(true);
  text_->setLineWrapMode(QPlainTextEdit::NoWrap);
  text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  messages_->setObjectName(QStringLiteral("import_messages"));
  progress_->setAccessibleName(tr("Progress"));
  progress_->setTextVisible(false);
  progress_->setFixedSize(140, 7);
  lay_out();

  connect(form_, &GuessForm::changed, this, &ImportDialog::read_with);
  connect(question_, &QuestionBar::answered, this, &ImportDialog::read_with);
  connect(table_, &ColumnTable::role_chosen, this, [this](std::size_t column, ColumnRole role) {
    read_with(with_column_role(import_, column, role));
  });
  auto* ticker = new QTimer(this);
  connect(ticker, &QTimer::timeout, this, &ImportDialog::show_progress);
  ticker->start(100);
  show_import();
}

void ImportDialog::lay_out() {
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  accept_ = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
  accept_->setDefault(true);
  buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

  auto* left = new QVBoxLayout;
  left->addWidget(titled(tr("How it is read"), form_));
  left->addWidget(messages_, 1);
  auto* right = new QVBoxLayout;
  right->addWidget(titled(text_title_, text_), 3);
  right->addWidget(titled(tr("As understood"), table_), 4);
  right->addWidget(titled(tr("The first paths"), chart_), 4);
  auto* body = new QHBoxLayout;
  body->setSpacing(16);
  body->addLayout(left);
  body->addLayout(right, 1);
  auto* foot = new QHBoxLayout;
  foot->addWidget(summary_, 1);
  foot->addWidget(progress_);
  foot->addWidget(buttons);
  auto* column = new QVBoxLayout(this);
  column->addWidget(question_);
  column->addLayout(body, 1);
  column->addLayout(foot);
  resize(QSize(70, 42) * fontMetrics().height());
  resize(size().boundedTo(parentWidget()->size() * 0.92));
}

void ImportDialog::read_with(const ReadOptions& options) {
  Source source = *import_.source;
  source.options = options;
  task_.submit(std::bind_front(import_from, source),
               [this, source, focused = QPointer(focusWidget())](Outcome<Import> outcome) {
                 import_ = outcome.failure ? Import{.source = std::make_shared<const Source>(source),
                                                    .failure = outcome.failure}
                                           : std::move(outcome.value);
                 show_import();
                 if (focused && table_->isAncestorOf(focused)) {
                   focused->setFocus();
                 }
                 if (std::exchange(accepts_when_read_, false)) {
                   accept();
                 }
               });
  table_->viewport()->setEnabled(false);  // A role chosen now would be added to the former options.
}

void ImportDialog::show_import() {
  form_->show_reading(import_.source->options, import_.findings);
  question_->show_question(question_about(import_, wants_set_));
  show_text();
  table_->show_findings(import_.findings, import_.source->options.panel);
  table_->viewport()->setEnabled(true);
  accept_->setEnabled(!import_.failure && !question_->needs_answer());
  show_messages();
  show_progress();
  const auto describe = [paths = import_.paths](const Progress&) {
    return std::pair(preview_of(paths), paths.empty() ? QString() : summary_of(paths));
  };
  plotting_.submit(describe, [this](Outcome<std::pair<ChartData, QString>> outcome) {
    chart_->show_data(std::move(outcome.value.first));
    summary_->setText(outcome.value.second);
  });
}

void ImportDialog::show_text() {
  text_title_->setText(import_.source->is_set() ? tr("One of the files: %1").arg(import_.sample)
                                                : tr("The file"));
  text_->parentWidget()->setVisible(!import_.first_lines.isEmpty());
  // Only for another encoding or file, as it scrolls back.
  if (std::exchange(shown_lines_, import_.first_lines) != import_.first_lines) {
    text_->setPlainText(import_.first_lines);
  }
}

void ImportDialog::show_messages() {
  // The title has the source's name already.
  const auto sentence = [&source = *import_.source](QString text) {
    for (const QString& name : {source.name(), source.file}) {
      if (!name.isEmpty() && (text.startsWith(name + ": ") || text.startsWith(name + ", "))) {
        return as_sentence(text.mid(name.size() + 2).toStdString());
      }
    }
    // In a set it starts with a file's name, whose case matters.
    return source.is_set() ? text.remove(QFileInfo(source.file).path() + '/') + '.'
                           : as_sentence(text.toStdString());
  };
  std::vector<Message> messages;
  if (import_.failure) {
    messages.push_back({"error", sentence(QString::fromStdString(import_.failure->what()))});
  }
  for (const QString& note : import_.notes) {
    messages.push_back({"note", sentence(note)});
  }
  messages_->show_messages(messages);
}

void ImportDialog::show_progress() {
  progress_->setVisible(task_.elapsed() > std::chrono::milliseconds(150));
  progress_->setValue(qRound(100 * task_.fraction_done()));
}

void ImportDialog::done(int result) {
  if (result == Accepted && (task_.is_running() || !accept_->isEnabled())) {
    accepts_when_read_ = task_.is_running();
    return;
  }
  form_->disconnect(this);  // A field that loses the focus reports its value once more.
  task_.abandon();
  QDialog::done(result);
}

}  // namespace sigscope::ui
