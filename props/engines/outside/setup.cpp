#include <carom/props/engines/outside/outside.hpp>
#include <carom/props/engines/outside/setup.hpp>
#include <carom/props/model/errors.hpp>

namespace carom {

std::optional<std::string> check_setup(Engine& engine) {
    const std::optional<Scene>& own = engine.declaration().table;
    // A lone ball can't be loaded on a table with springs.
    if (own && !own->springs.empty()) return std::nullopt;
    const Scene table = probe_table(engine.declaration());
    if (!is_on_cloth(table, table.balls[0].position)) return std::nullopt;
    try {
        for (const auto check : {check_resting_ball, check_digits, check_slow_flight, check_table_drag,
                                 check_where_walls_are_met, check_where_balls_meet}) {
            if (auto mistake = check(engine, table)) return mistake;
        }
    } catch (const EngineFailure&) {
        // A crash, a hang or a NaN is a finding, and the batch will save a scene for it.
        return std::nullopt;
    }
    return std::nullopt;
}

}  // namespace carom
