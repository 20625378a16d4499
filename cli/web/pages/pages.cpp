#include <carom/cli/web/pages/pages.hpp>

#include <carom/cli/web/embedded.hpp>
#include <carom/cli/web/page.hpp>
#include <carom/cli/web/replay/replay_json.hpp>

#include <nlohmann/json.hpp>

namespace carom::web {

std::string replay_page(Replay& replay, const std::string& command) {
    nlohmann::json data{{"command", command}};
    for (int attempt = 0; attempt < 6; ++attempt) {
        data["replay"] = replay_json(replay, 600);
        std::string page = page_html(embedded::replay_page_js, data);
        if (page.size() <= max_page_bytes) return page;
        const double share = 0.9 * double(max_page_bytes) / double(page.size());
        const auto shorten = [&](Film& film) {
            crop(film, focus_of(replay), std::size_t(share * double(size_of(film))));
        };
        shorten(replay.film);
        if (replay.ghost) shorten(*replay.ghost);
    }
    throw InputError("the scene doesn't fit a page of 20 MB; `carom shrink` makes a failing scene smaller");
}

std::string table_page(std::optional<std::uint64_t> seed) {
    nlohmann::json attributes = nlohmann::json::object();
    if (seed) attributes["seed"] = std::to_string(*seed);
    return page_html(embedded::table_page_js, attributes);
}

}  // namespace carom::web
