#include <carom/props/process/interrupt.hpp>
#include <carom/props/search/edit/demands.hpp>
#include <carom/props/search/limits/limit.hpp>
#include <carom/props/search/workers/archive.hpp>

#include <deque>
#include <map>

namespace carom {
namespace {

/// The tables of one level, numbered by seed and then by family.
struct LevelTables {
    TableDealer dealer;
    const LimitSearch& search;

    [[nodiscard]] std::uint64_t count() const { return search.seeds.size() * search.families.size(); }

    bool deal(std::uint64_t table, Scene& scene) const {
        const std::size_t families = search.families.size();
        return dealer(*search.families[table % families], search.seeds.first + table / families, scene);
    }
};

struct LevelResult {
    std::uint64_t played = 0;
    std::optional<Finding> finding;
    Scene scene;  ///< That shows the finding.
};

/// Sends the outcome of the first table that fails; or else an empty outcome, and how many were played.
void play_until_failure(WorkerContext& context, const LevelTables& tables, std::uint64_t first,
                        std::uint64_t end) {
    Scene scene;
    std::uint64_t played = 0;
    for (std::uint64_t table = first; table < end; ++table) {
        context.parent.vitals().place = table;
        if (!tables.deal(table, scene)) continue;
        const Outcome& outcome = context.play(scene, {.skip = tables.search.skip, .rerun = false});
        if (!outcome.findings.empty()) return context.parent.send(pack(outcome));
        played += int(judges_motion(outcome.checked));
    }
    context.parent.send(pack(Outcome{}));
    context.parent.send(std::to_string(played));
}

LevelResult play_level(const LevelTables& tables, const EngineSpec& engine) {
    const std::uint64_t share = (tables.count() + tables.search.jobs - 1) / tables.search.jobs;
    std::deque<Worker> workers;
    for (std::uint64_t first = 0; first < tables.count(); first += share) {
        workers.emplace_back(engine, [&](WorkerContext& context) {
            play_until_failure(context, tables, first, std::min(first + share, tables.count()));
        });
    }
    LevelResult result;
    // In order, so that the failure is the lowest-numbered one however the tables were shared out.
    for (Worker& worker : workers) {
        worker.declaration();
        Outcome outcome;
        try {
            outcome = unpack<Outcome>(worker.receive().value());
        } catch (const EngineFailure& failure) {
            outcome = outcome_of(failure);
        }
        if (!outcome.findings.empty()) {
            result.finding = outcome.findings.front();
            tables.deal(worker.process().vitals().place, result.scene);
            break;
        }
        result.played += std::stoull(worker.receive().value());
    }
    return result;
}

class Ladder {
  public:
    Ladder(const Axis& axis, const LimitSearch& search, RemotePlayer& player)
        : axis_(axis), search_(search), player_(player) {}

    /// The number of levels that lie below `level`.
    [[nodiscard]] std::size_t rungs_below(double level) const {
        return std::ranges::lower_bound(axis_.levels, level * (1 - 1e-9)) - axis_.levels.begin();
    }

    /// Leaves the figure or the failure in `limit`.
    bool holds(std::size_t rung, Limit& limit) {
        const double level = axis_.levels[rung];
        if (!played_.contains(rung)) {
            if (search_.on_level) search_.on_level(level);
            const LevelResult result =
                play_level({axis_.dealer(search_.brief, level), search_}, player_.spec());
            if (result.finding) {
                const double speed = std::min(top_speed(result.scene), search_.brief.engine.max_speed);
                limit = {.beyond = shrink(result.scene, *result.finding, player_,
                                          {.skip = search_.skip, .max_speed = speed})};
                if (interrupted()) throw Interrupted{};
                return false;
            }
            played_[rung] = result.played;
        }
        limit.held = level;
        limit.tables = played_[rung];
        return true;
    }

  private:
    const Axis& axis_;
    const LimitSearch& search_;
    RemotePlayer& player_;
    std::map<std::size_t, std::uint64_t> played_;  ///< At each rung that held.
};

}  // namespace

Limit find_limit(const Axis& axis, const LimitSearch& search, RemotePlayer& player) {
    constexpr std::size_t rungs_to_double = 3;
    const std::size_t top = axis.levels.size() - 1;
    Ladder ladder(axis, search, player);
    Limit limit;
    std::size_t rung = ladder.rungs_below(axis.declared);
    while (ladder.holds(rung, limit)) {
        if (rung == top) return limit;
        rung = std::min(rung + rungs_to_double, top);
    }
    // The shrunk scene may fail at a lower level than the one that it was dealt at.
    do {
        rung = std::min(rung, ladder.rungs_below(axis.measure(limit.beyond.value().scene)));
        if (rung <= 0) break;
        --rung;
    } while (!ladder.holds(rung, limit));
    return limit;
}

}  // namespace carom
