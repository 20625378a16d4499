#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace carom::web {

/// One self-contained HTML file, in which `script` draws `data`. No text in `data` can become markup.
std::string page_html(std::string_view script, const nlohmann::json& data);

/// The data of a page that `page_html` made; a discarded value for any other text.
nlohmann::json page_data(std::string_view html);

}  // namespace carom::web
