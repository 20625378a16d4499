#include <carom/props/engines/declaration.hpp>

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
    const auto& [overlap, precision, bounce_threshold] = engine.tolerance;
    if (!(0 <= overlap && overlap <= 2)) return "overlap: expected a number from 0 to 2";
    if (!(0 <= precision && precision <= 0.1)) return "precision: expected a number from 0 to 0.1";
    if (0 <= bounce_threshold && bounce_threshold <= engine.max_speed / 2) return std::nullopt;
    return fmt::format(
        "bounce_threshold: expected a number from 0 to {:g}, which is half of max_speed; above that, hardly "
        "a ball would have to bounce",
        engine.max_speed / 2);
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
    if (engine.table) {
        const auto part = difference(scene, *engine.table);
        if (!part) return std::nullopt;
        return fmt::format("{} plays only its built-in table, and the scene has other {}.", engine.name,
                           *part);
    }
    Features missing = features_of(scene);
    missing.bits &= ~engine.supports.bits;
    if (missing.empty()) return std::nullopt;
    return fmt::format("The scene needs {}, which {} doesn't support.", fmt::join(names_of(missing), ", "),
                       engine.name);
}

}  // namespace carom
