#include <carom/cli/web/still/still.hpp>

#include <carom/cli/web/embedded.hpp>
#include <carom/cli/web/still/panel.hpp>
#include <carom/props/files/text.hpp>

#include <fmt/format.h>

#include <sstream>

namespace carom::web {
namespace {

constexpr double still_margin = 20;

/// Pixels.
struct Layout {
    double width = 880;
    double margin = still_margin;
    double panel_height = 340;
    bool stacked = false;  ///< The close-up goes under the whole view, not beside it.
};

constexpr Layout narrow_layout{330, 4, 250, true};

constexpr std::size_t line_bytes = 118;
constexpr std::size_t most_lines = 4;

/// Breaks at spaces, or else between characters, and drops what doesn't fit.
std::vector<std::string> wrapped(std::string_view text, std::size_t lines_allowed) {
    std::vector<std::string> lines;
    while (text.size() > line_bytes && lines.size() < lines_allowed) {
        std::size_t cut = text.rfind(' ', line_bytes);
        if (cut == std::string_view::npos || cut < line_bytes / 2) cut = line_bytes;
        while (cut > line_bytes - 4 && (text[cut] & 0xc0) == 0x80) --cut;
        lines.emplace_back(text.substr(0, cut));
        text.remove_prefix(cut);
    }
    if (lines.size() < lines_allowed) {
        lines.emplace_back(text);
    } else {
        lines.back() += " …";
    }
    return lines;
}

std::string verdict_of(const Replay& replay) {
    if (replay.findings.empty()) {
        return replay.skipped.empty() ? "✓ Every check held" : "✓ The checks that ran held";
    }
    return fmt::format("✕ {}", name_of(replay.findings.front().property));
}

/// Returns the height that it took.
double draw_heading(Sheet& sheet, const Replay& replay) {
    double y = 36;
    sheet.text(replay.findings.empty() ? "title held" : "title failed", {still_margin, y},
               verdict_of(replay));
    const auto write = [&](std::string_view style, std::string_view text, std::size_t lines) {
        for (const std::string& line : wrapped(text, lines)) sheet.text(style, {still_margin, y += 21}, line);
    };
    y += 4;
    if (!replay.findings.empty()) write("words", replay.findings.front().message, most_lines);
    const Scene& scene = replay.scene;
    write("words muted",
          fmt::format("{} · engine {} · {}, {}", scene.name, replay.engine,
                      counted(scene.balls.size(), "ball"), counted(wall_count(scene), "wall")),
          2);
    return y - 4;
}

std::vector<Panel> panels_of(const Replay& replay, const Box& room, const Layout& layout) {
    const Film& film = replay.film;
    const auto span = [](double from, double to) { return fmt::format("{:.4g} to {:.4g} s", from, to); };
    const double end = std::min(replay.at.value_or(film.to), film.to);
    Panel whole{room, whole_view(replay), film.from, end, span(film.from, end)};
    if (replay.findings.empty() || replay.at) return {whole};
    const Spot spot = spot_of(replay.findings.front(), replay);
    whole.to = spot.time;
    whole.sequel = spot.sequel;
    const std::string sequel =
        spot.sequel > 0 ? fmt::format(", and on to {:.4g} s", spot.time + spot.sequel) : "";
    whole.caption = span(whole.from, whole.to) + sequel;
    if (!spot.box) return {whole};
    const double from = std::max(film.from, spot.time - spot.lead);
    Panel close{room, *spot.box, from, spot.time, fmt::format("Close up, from {:.4g} s", from), spot.sequel};
    if (scale_of(close) < 1.5 * scale_of(whole)) {
        whole.view = joined(whole.view, *spot.box);
        return {whole};
    }
    whole.inset = spot.box;
    if (layout.stacked) {
        const Vec2 down{0, layout.panel_height + 8};
        close.frame = {room.min + down, room.max + down};
    } else {
        whole.frame.max.x = centre(room).x - 6;
        close.frame.min.x = centre(room).x + 6;
    }
    return {whole, close};
}

/// Returns the height of its last line.
double draw_key(Sheet& sheet, const Replay& replay, Vec2 at, const Layout& layout) {
    const double left = at.x;
    const auto explain = [&](std::string_view words) {
        sheet.text("small", at + Vec2{15, 4}, words);
        at.x += 48 + 6.2 * double(words.size());
        if (layout.stacked && at.x > layout.width - 140) at = {left, at.y + 22};
    };
    const bool blamed = !replay.findings.empty() && !replay.findings.front().balls.empty();
    if (blamed) {
        sheet.circle("ball guilty", at, 5);
        sheet.circle("ring", at, 8.5);
        explain("at fault");
    }
    sheet.circle("earlier", at, 7);
    explain(replay.film.framewise && blamed ? "other frames" : "start");
    sheet.arrow("arrow", at - Vec2{9, 0}, at + Vec2{9, 0});
    explain("velocity");
    const auto just_started = [&](Index ball) {
        return unseen_approach(replay, ball, focus_of(replay)).has_value();
    };
    if (blamed &&
        std::any_of(replay.findings[0].balls.begin(), replay.findings[0].balls.end(), just_started)) {
        sheet.arrow("arrow before", at - Vec2{9, 0}, at + Vec2{9, 0});
        explain("at the start");
    }
    if (replay.ghost) {
        sheet.circle("ghost", at, 7);
        explain(has_other_run(replay) ? "the other run" : "on the exact solver");
    }
    sheet.text("small end", {layout.width - layout.margin, at.y + 4}, "drawn by carom");
    return at.y;
}

std::string svg_of(const Replay& replay, bool with_heading, const Layout& layout) {
    pugi::xml_document document;
    document.load_string(std::string(embedded::still_svg).c_str());
    pugi::xml_node root = document.document_element();
    root.child("title").text() = printable(verdict_of(replay) + ": " + replay.scene.name).c_str();
    if (with_heading) root.child("style").text() = std::string(embedded::still_css).c_str();
    Sheet sheet(root);
    const double top = (with_heading ? draw_heading(sheet, replay) : 0) + layout.margin;
    const Box room{{layout.margin, top}, {layout.width - layout.margin, top + layout.panel_height}};
    const std::vector<Panel> panels = panels_of(replay, room, layout);
    for (const Panel& panel : panels) draw_panel(sheet, panel, replay);
    const double height =
        draw_key(sheet, replay, {layout.margin + 10, panels.back().frame.max.y + 22}, layout) + 22;
    root.append_attribute("width") = layout.width;
    root.append_attribute("height") = height;
    root.append_attribute("viewBox") = fmt::format("0 0 {} {}", layout.width, height).c_str();
    std::ostringstream text;
    document.save(text, "", pugi::format_indent | pugi::format_no_declaration);
    return std::move(text).str();
}

}  // namespace

std::string still_svg(const Replay& replay) { return svg_of(replay, true, {}); }
std::string bare_still_svg(const Replay& replay, bool narrow) {
    return svg_of(replay, false, narrow ? narrow_layout : Layout{});
}

}  // namespace carom::web
