// The .sigscope file, which docs/formats.md describes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "ui/model/view.hpp"

namespace sigscope::ui {

inline constexpr int kDocumentVersion = 7;
inline constexpr const char* kDocumentSuffix = "sigscope";

struct SavedDocument {
  DocumentState state;
  ViewState view{};
  QString original_file{};  ///< In an autosave, the file that it has changes to.
};

std::string document_text(const SavedDocument& document);
/// Throws `Error`, naming `source` and what is wrong.
SavedDocument parse_document(std::string_view text, const std::string& source);

/// Whole or not at all. Throws `Error`.
void write_document(const QString& file, const SavedDocument& document);
SavedDocument read_document(const QString& file);

bool is_document_file(const QString& file);
std::filesystem::path native_path(const QString& file);

}  // namespace sigscope::ui
