#include <carom/cli/web/report/report.hpp>

#include <carom/cli/output/command_line.hpp>
#include <carom/cli/web/embedded.hpp>
#include <carom/cli/web/film/camera.hpp>
#include <carom/cli/web/film/replay_recorder.hpp>
#include <carom/cli/web/page.hpp>
#include <carom/cli/web/replay/replay_json.hpp>
#include <carom/cli/web/still/still.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/edit/retune.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace carom::web {
namespace {

using nlohmann::json;

/// Goes up whenever `merge` could no longer use the films of an older report.
constexpr int report_format = 2;
constexpr std::size_t max_report_bytes = 64 << 20;

// These keep the report small and quick, however much failed.
constexpr std::size_t most_exhibits = 250;
constexpr std::size_t most_balls_exhibited = 500;
constexpr std::size_t report_film_size = 30'000;
constexpr int report_chart_samples = 60;

/// A failing scene. Its key is the one that report/bugs.js looks up.
struct Exhibit {
    std::string key;
    std::string file;
    Finding finding;
};

std::vector<Exhibit> exhibits_of(const Summary& summary) {
    std::vector<Exhibit> exhibits;
    for (const Bug& bug : summary.bugs) {
        const Finding& finding = bug.diagnosis.finding;
        exhibits.push_back(
            {fmt::format("{} {} {}", bug.family, bug.seed, finding.message), bug.file, finding});
    }
    for (const Replayed& scene : summary.regressions) {
        for (const Finding& finding : scene.findings) {
            exhibits.push_back(
                {fmt::format("{} {}", name_of(finding.property), scene.file), scene.file, finding});
        }
    }
    return exhibits;
}

json pictures_of(const Replay& replay) {
    return {{"picture", bare_still_svg(replay, false)}, {"narrow_picture", bare_still_svg(replay, true)}};
}

json film_entry(const Replay& replay) {
    json entry = pictures_of(replay);
    entry["replay"] = replay_json(replay, report_chart_samples);
    return entry;
}

/// For a scene that can't be played now: how it starts.
json start_entry(const Scene& scene) {
    return pictures_of({.scene = scene, .film = Camera(scene, {}, 0, report_film_size).develop()});
}

class Curator {
  public:
    Curator(const Summary& summary, bool may_run, std::size_t exhibits)
        : skip_(summary.skip),
          film_size_(
              std::clamp<std::size_t>(report_film_size / std::max<std::size_t>(exhibits, 1), 200, 3000)),
          engine_(may_run ? std::optional(summary.engine) : std::nullopt) {}

    /// The report is still worth having without this picture, so a failure only leaves its reason.
    json entry_for(const Exhibit& exhibit) {
        try {
            const Scene scene = read_scene_file(exhibit.file);
            if (scene.balls.size() > most_balls_exhibited) {
                return {{"excuse", "The scene is too large for this page."}};
            }
            if (const auto replay = record(scene, exhibit.finding)) return film_entry(*replay);
            json entry = start_entry(scene);
            entry["excuse"] =
                "The scene couldn't be played for this page, so the picture shows how it starts.";
            return entry;
        } catch (const InputError& error) {
            return {{"excuse", error.what()}};
        }
    }

  private:
    std::optional<Replay> record(Scene scene, const Finding& finding) {
        const Property property = finding.property;
        if (!engine_ || interrupted()) return std::nullopt;
        Take take{.size = film_size_ + 6 * scene.balls.size(),
                  .skip = skip_,
                  .rerun = rerun_properties.has(property),
                  .about = finding.signature};
        if (property == Property::hang) take.patience = patience_with_a_hang;
        try {
            if (!recorder_) recorder_.emplace(*engine_);
            scene = retuned(scene, recorder_->declaration()).value_or(scene);
            if (why_unplayable(scene, recorder_->declaration())) return std::nullopt;
            return recorder_->record(scene, take);
        } catch (const Interrupted&) {
            engine_.reset();
        } catch (const std::runtime_error&) {
            // An engine that won't start now would keep every other scene waiting too.
            engine_.reset();
        }
        return std::nullopt;
    }

    Skips skip_;
    std::size_t film_size_;
    std::optional<EngineSpec> engine_;  ///< None if it mustn't or won't run.
    std::optional<ReplayRecorder> recorder_;
};

void take_films(const std::filesystem::path& report, json& filmed) {
    try {
        json data = page_data(read_file(report, max_report_bytes));
        if (!data.is_object() || data["format"] != report_format) return;
        for (const auto& item : data["exhibits"].items()) {
            if (item.value().contains("replay")) filmed.emplace(item.key(), std::move(item.value()));
        }
    } catch (const InputError&) {
        // A shard may have been uploaded without its report.
    }
}

}  // namespace

std::string report_page(const Summary& summary, std::span<const std::filesystem::path> shards) {
    json data{{"format", report_format},
              {"summary", json::parse(summary_text(summary))},
              {"failed", has_failed(summary)},
              {"standings", standings_text(summary)},
              {"folder", printable(std::filesystem::current_path().string())},
              {"exhibits", json::object()},
              {"moved", json::object()}};
    for (const PropertyInfo& info : all_properties) {
        data["properties"].push_back({{"name", info.name}, {"fails_when", info.fails_when}});
    }
    const auto command = [&](std::string_view verb, const std::string& file) {
        return file.empty() ? "" : command_line(verb, file, summary.engine, summary.skip);
    };
    for (const auto& [name, family] : summary.families) {
        data["moved"][name] = command("replay", family.tally.baseline.moved_scene);
    }
    const std::vector<Exhibit> exhibits = exhibits_of(summary);
    json filmed = json::object();
    for (const std::filesystem::path& shard : shards) take_films(shard / report_file, filmed);
    const bool may_run = shards.empty() || !is_users(summary.engine.name);
    Curator curator(summary, may_run, exhibits.size());
    for (std::size_t i = 0; i < exhibits.size(); ++i) {
        const Exhibit& exhibit = exhibits[i];
        json& entry = data["exhibits"][exhibit.key];
        if (i >= most_exhibits) {
            entry["excuse"] = fmt::format("Only the first {} findings get a picture.", most_exhibits);
        } else {
            entry = filmed.contains(exhibit.key) ? filmed[exhibit.key] : curator.entry_for(exhibit);
        }
        entry["command"] = command("replay", exhibit.file);
        entry["show_command"] = command("show", exhibit.file);
    }
    return page_html(embedded::report_page_js, data);
}

}  // namespace carom::web
