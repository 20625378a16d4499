#include <carom/props/engines/outside/outside.hpp>
#include <carom/props/engines/outside/setup.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

struct SetupPart {
    std::optional<std::string> (*check)(Engine&, const Scene&);
    /// What the adapter hands over, if the engine's own bug could look the same.
    std::string_view handed;
};

std::optional<std::string> first_mismatch(Engine& engine, std::initializer_list<SetupPart> parts) {
    const std::optional<Scene>& own = engine.declaration().table;
    // A lone ball can't be loaded on a table with springs.
    if (own && !own->springs.empty()) return std::nullopt;
    const Scene table = probe_table(engine.declaration());
    if (!is_on_cloth(table, table.balls[0].position)) return std::nullopt;
    try {
        for (const auto& [check, handed] : parts) {
            auto mismatch = check(engine, table);
            if (!mismatch) continue;
            if (handed.empty()) return mismatch;
            return fmt::format(
                "{}\nThat is either a mistake in the adapter or a bug in the engine. To tell which, print {} "
                "from inside "
                "the engine: if that is what the scene says, the bug is the engine's.",
                *mismatch, handed);
        }
    } catch (const EngineFailure&) {
        // A crash, a hang or a NaN is a finding, and the batch will save a scene for it.
        return std::nullopt;
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> check_setup(Engine& engine) {
    return first_mismatch(engine, {{check_resting_ball, "the ball's position, and gravity"},
                                   {check_digits, ""},
                                   {check_slow_flight, "the ball's velocity, and the step"},
                                   {check_table_drag, "the drag and the deceleration"},
                                   {check_where_walls_are_met, "the walls, and the ball's radius"},
                                   {check_where_balls_meet, "each ball's position and radius"}});
}

std::optional<std::string> doubt_setup(Engine& engine) {
    return first_mismatch(
        engine, {{check_masses, "each ball's mass"}, {check_skin, "the walls, and the ball's radius"}});
}

}  // namespace carom
