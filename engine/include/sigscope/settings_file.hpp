// Options as JSON, with a member for each field. docs/formats.md describes the file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sigscope/fields.hpp"
#include "sigscope/output.hpp"

namespace sigscope {

inline constexpr int kSettingsVersion = 2;

/// Write `frozen(model)` to keep what was fitted, the channels' statistics included, and with those the
/// model's `channel_names`.
void write_settings(Output& output, const Options& options, const std::vector<std::string>& channels = {});
/// Throws an `Error` that names the file and the cause.
/// `channels` gets the names that the statistics are for, if the file has any.
Options read_settings(const std::filesystem::path& file, std::vector<std::string>* channels = nullptr);

/// One JSON object, of the fields that are kept in `storage`.
std::string options_as_json(const Options& options, Storage storage);
/// A field that is missing keeps its default. Throws `Error`.
Options options_from_json(std::string_view json);

}  // namespace sigscope
