#include <carom/props/engines/declaration.hpp>

#include <carom/props/geometry/overlap.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace carom {
namespace {

std::optional<std::string_view> difference(const Scene& scene, const Scene& table) {
    if (scene.boxes != table.boxes || scene.bars != table.bars) return "walls";
    if (scene.pockets != table.pockets) return "pockets";
    if (scene.springs != table.springs) return "springs";
    Physics physics = scene.physics;
    physics.step = table.physics.step;  // The game takes its own step, whatever the scene says.
    if (physics != table.physics) return "physics";
    for (std::size_t i = 0; i < scene.balls.size() && !table.balls.empty(); ++i) {
        const Ball& ball = scene.balls[i];
        const Ball& kind = table.balls[std::min(i, table.balls.size() - 1)];
        if (ball.radius != kind.radius || ball.mass != kind.mass || ball.acceleration != kind.acceleration) {
            return "kinds of ball";
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> why_absurd(const Declaration& engine) {
    const Tolerance& tolerance = engine.tolerance;
    struct Figure {
        const char* key;
        double value, most;
        const char* why = "";
    };
    const char* half = ", which is half of max_speed; above that, hardly a ball would have to bounce";
    const char* tenth = ", which is a tenth of max_speed; above that, hardly a ball would have to move";
    for (const auto& [key, value, most, why] :
         {Figure{"overlap", tolerance.overlap, 2}, Figure{"precision", tolerance.precision, 0.1},
          Figure{"bounce_threshold", tolerance.bounce_threshold, engine.max_speed / 2, half},
          Figure{"pocket", tolerance.pocket, 1}, Figure{"skin", tolerance.skin, 1e12},
          Figure{"sleep_speed", tolerance.sleep_speed, engine.max_speed / 10, tenth},
          Figure{"sleep_time", tolerance.sleep_time, 1e12}, Figure{"restitution", engine.restitution.most, 1},
          Figure{"restitution", engine.restitution.least, engine.restitution.most}}) {
        if (!(0 <= value && value <= most)) {
            return fmt::format("{}: expected a number from 0 to {:g}{}", key, most, why);
        }
    }
    return std::nullopt;
}

std::map<std::string, std::string> quirks_of(const Declaration& engine) {
    const auto values_of = [](const Declaration& declared) {
        const auto& [least, most, shared] = declared.restitution;
        const Tolerance& tolerance = declared.tolerance;
        using fmt::to_string;
        return std::array{fmt::format("[{}, {}]", least, most),
                          to_string(shared),
                          to_string(declared.overlapping_starts),
                          to_string(tolerance.pocket),
                          to_string(tolerance.skin),
                          to_string(tolerance.sleep_speed),
                          to_string(tolerance.sleep_time),
                          to_string(tolerance.verlet)};
    };
    const auto values = values_of(engine), usual = values_of({});
    std::map<std::string, std::string> quirks;
    for (std::size_t i = 0; i < quirk_keys.size(); ++i) {
        if (values[i] != usual[i]) quirks.emplace(quirk_keys[i], values[i]);
    }
    return quirks;
}

std::vector<std::string_view> names_of(Features features) {
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < feature_names.size(); ++i) {
        if (features.has(Feature(i))) names.push_back(feature_names[i]);
    }
    return names;
}

Features features_of(const Scene& scene) {
    Features features;
    const auto need = [&](Feature feature, bool used) {
        if (used) features.add(feature);
    };
    need(Feature::bars, !scene.bars.empty());
    need(Feature::pockets, !scene.pockets.empty());
    need(Feature::springs, !scene.springs.empty());
    need(Feature::drag, scene.physics.drag > 0);
    need(Feature::deceleration, scene.physics.deceleration > 0);
    need(Feature::stop_speed, scene.physics.stop_speed > 0);
    need(Feature::gravity, !is_zero(scene.physics.gravity));
    for (const Ball& ball : scene.balls) {
        need(Feature::radii, ball.radius != scene.balls.front().radius);
        need(Feature::masses, ball.mass != scene.balls.front().mass);
        need(Feature::acceleration, !is_zero(ball.acceleration));
    }
    return features;
}

std::optional<std::string> why_unplayable(const Scene& scene, const Declaration& engine) {
    const Index most = engine.max_balls.value_or(engine.table ? ball_count(*engine.table) : no_index);
    if (ball_count(scene) > most) {
        return fmt::format("The scene has {} balls, and {} takes at most {}.", scene.balls.size(),
                           engine.name, most);
    }
    if (!engine.overlapping_starts && starts_overlapping(scene)) {
        return fmt::format("Balls start overlapping in the scene, which {} doesn't take.", engine.name);
    }
    if (engine.table) {
        const auto part = difference(scene, *engine.table);
        if (!part) return std::nullopt;
        return fmt::format("{} plays only its built-in table, and the scene has other {}.", engine.name,
                           *part);
    }
    Physics fitted = scene.physics;
    engine.restitution.fit(fitted);
    const bool same_balls = fitted.ball_restitution == scene.physics.ball_restitution;
    const bool same_walls = fitted.wall_restitution == scene.physics.wall_restitution;
    if ((!same_balls && ball_count(scene) > 1) || (!same_walls && wall_count(scene) > 0)) {
        return fmt::format(
            "The scene has a restitution that {} doesn't take; the nearest are {:g} for balls and {:g} for "
            "walls.",
            engine.name, fitted.ball_restitution, fitted.wall_restitution);
    }
    Features missing = features_of(scene);
    missing.bits &= ~engine.supports.bits;
    if (missing.empty()) return std::nullopt;
    return fmt::format("The scene needs {}, which {} doesn't support.", fmt::join(names_of(missing), ", "),
                       engine.name);
}

}  // namespace carom
