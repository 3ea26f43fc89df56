#pragma once

#include <QObject>
#include <QString>
#include <QUndoStack>
#include <array>
#include <memory>
#include <vector>

#include "sigscope/options.hpp"
#include "sigscope/path.hpp"

namespace sigscope::ui {

enum class Role { kX, kY };
inline constexpr std::array kRoles{Role::kX, Role::kY};

inline Role other_than(Role role) {
  return role == Role::kX ? Role::kY : Role::kX;
}
inline QString letter_of(Role role) {
  return role == Role::kX ? QStringLiteral("X") : QStringLiteral("Y");
}

/// One value for X and one for Y.
template <class Value>
struct ByRole {
  Value x{};
  Value y{};

  Value& operator[](Role role) { return role == Role::kX ? x : y; }
  const Value& operator[](Role role) const { return role == Role::kX ? x : y; }
  bool operator==(const ByRole&) const = default;
};

enum class Origin { kExample, kEdited, kFile, kDrawn };

struct PathEntry {
  std::shared_ptr<const Path>
      path;  ///< Never changed in place, so copies of a state are cheap and safe to share.
  Origin origin = Origin::kExample;

  bool operator==(const PathEntry&) const = default;
};

/// Everything that a result depends on. There is always a path for each role, perhaps the same one.
struct DocumentState {
  std::vector<PathEntry> paths;
  ByRole<std::size_t> chosen;
  Options options;
  QStringList notes{};  ///< An example's lesson, or what was guessed when a file was read.
  int subject = 0;      ///< Changes when other paths are put on show, and not when these are edited.

  [[nodiscard]] const PathEntry& entry(Role role) const { return paths.at(chosen[role]); }
  [[nodiscard]] const Path& path(Role role) const { return *entry(role).path; }
  void replace(Role role, Path path) {
    paths.at(chosen[role]).path = std::make_shared<const Path>(std::move(path));
  }
  bool operator==(const DocumentState&) const = default;
};

/// Owns the state and its history. Views change it only through `edit`, and follow it through `changed`.
class Document : public QObject {
  Q_OBJECT

 public:
  explicit Document(DocumentState initial) : state_(std::move(initial)) {}

  [[nodiscard]] const DocumentState& state() const { return state_; }
  [[nodiscard]] QUndoStack& history() { return history_; }

  void edit(const QString& description, DocumentState next);
  void edit_options(const QString& description, const Options& options);

  /// The edits between these two are undone as one.
  void begin_gesture();
  void end_gesture();
  [[nodiscard]] bool in_gesture() const { return in_gesture_; }

 signals:
  void changed();
  void gesture_ended();

 private:
  class Edit;

  DocumentState state_;
  QUndoStack history_;
  int gesture_ = 0;
  bool in_gesture_ = false;
};

}  // namespace sigscope::ui
