// What documents of formats 1 to 3 need to open with the numbers that they had.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "ui/model/document.hpp"

namespace sigscope::ui {

using Json = nlohmann::ordered_json;

/// A "settings" object as format 4 has it. An order that was left to `auto_order` becomes Automatic.
Json upgraded_settings(Json settings);

/// Gives the pair and the collection the orders that `auto_order` stood for, where the document has that.
void pin_auto_orders(const Json& document, DocumentState& state);

}  // namespace sigscope::ui
