#include <carom/cli/web/page.hpp>

#include <carom/cli/web/embedded.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace carom::web {

std::string page_html(std::string_view script, const nlohmann::json& data) {
    std::string text;
    for (const char byte : data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
        // Inside a script element only this character can begin markup.
        if (byte == '<') {
            text += "\\u003c";
        } else {
            text += byte;
        }
    }
    return fmt::format(fmt::runtime(embedded::page_html), fmt::arg("data", text), fmt::arg("script", script));
}

nlohmann::json page_data(std::string_view html) {
    constexpr std::string_view opening = "id=\"data\">";
    const std::size_t start = html.find(opening);
    html = start == std::string_view::npos ? "" : html.substr(start + opening.size());
    return nlohmann::json::parse(html.substr(0, html.find('<')), nullptr, false);
}

}  // namespace carom::web
