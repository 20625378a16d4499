#include <carom/core/math/random.hpp>
#include <carom/props/search/edit/demands.hpp>
#include <carom/props/search/edit/rounding.hpp>
#include <carom/props/search/limits/axis.hpp>

namespace carom {
namespace {

std::vector<double> with_level(std::vector<double> levels, double level) {
    std::erase_if(levels, [&](double other) { return std::abs(other - level) < 0.06 * level; });
    levels.insert(std::ranges::upper_bound(levels, level), level);
    return levels;
}

/// Ten round numbers to a decade (Renard's R10 series).
std::vector<double> round_levels(double low, double high) {
    std::vector<double> levels;
    for (int decade = int(std::floor(std::log10(low))); decade <= int(std::log10(high)) + 1; ++decade) {
        for (const double digits : {1.0, 1.25, 1.6, 2.0, 2.5, 3.2, 4.0, 5.0, 6.4, 8.0}) {
            const double level = rounded(digits * std::pow(10, decade), 3);
            if (low <= level && level <= high) levels.push_back(level);
        }
    }
    return levels;
}

/// Families such as `bullets` pass the brief's speed on purpose, which would blur every figure.
void deal_within_speed(const Family& family, std::uint64_t seed, const Brief& brief, Scene& scene) {
    deal_table(family, seed, brief, scene);
    const double excess = top_speed(scene) / brief.engine.max_speed;
    if (excess > 1) scale_speeds(scene, 1 / excess);
}

TableDealer deal_at_speed(const Brief& declared, double speed) {
    Brief brief = declared;
    brief.engine.max_speed = speed;
    return [brief, factor = speed / declared.engine.max_speed](const Family& family, std::uint64_t seed,
                                                               Scene& scene) {
        deal_within_speed(family, seed, brief, scene);
        // A much faster ball has as many impacts in less time.
        scene.duration = std::min(scene.duration, 4 * scene.duration / factor + 16 * scene.physics.step);
        return true;
    };
}

TableDealer deal_at_step(const Brief& brief, double step) {
    return [&brief, step](const Family& family, std::uint64_t seed, Scene& scene) {
        deal_within_speed(family, seed, brief, scene);
        scene.physics.step = step;
        return true;
    };
}

TableDealer deal_at_mass_ratio(const Brief& brief, double ratio) {
    return [&brief, ratio](const Family& family, std::uint64_t seed, Scene& scene) {
        deal_within_speed(family, seed, brief, scene);
        if (scene.balls.size() < 2) return false;
        // No ball gets lighter, since that would stiffen its springs.
        double light = 0;
        for (const Ball& ball : scene.balls) light = std::max(light, ball.mass);
        Random random(seed, scene.balls.size());
        for (Ball& ball : scene.balls) ball.mass = random.chance(0.5) ? light : ratio * light;
        scene.balls[1].mass = scene.balls[0].mass == light ? ratio * light : light;
        return true;
    };
}

Axis speed_axis(const Brief& brief) {
    const double declared = brief.engine.max_speed;
    return {"speed",       with_level(round_levels(declared / 16, declared * 1000), declared),
            declared,      {},
            deal_at_speed, top_speed};
}

Axis step_axis(const Brief& brief) {
    const std::optional<Scene>& table = brief.engine.table ? brief.engine.table : brief.table;
    const double declared = brief.engine.step.value_or(table ? table->physics.step : Physics{}.step);
    std::vector<double> levels;
    for (const int rate :
         {1000, 800, 600, 480, 400, 300, 240, 200, 160, 120, 100, 80, 60, 50, 40, 30, 24, 20, 15, 12, 10}) {
        levels.push_back(1.0 / rate);
    }
    Axis axis{"step",       with_level(levels, declared),
              declared,     {},
              deal_at_step, [](const Scene& scene) { return scene.physics.step; }};
    if (brief.engine.step) axis.fixed = "The engine has only its own step.";
    return axis;
}

Axis mass_axis(const Brief& brief) {
    Axis axis{"mass-ratio", round_levels(1.25, 1e4), 4, {}, deal_at_mass_ratio, mass_ratio};
    if (brief.engine.table || brief.table) {
        axis.fixed = "The table decides the masses.";
    } else if (!brief.engine.supports.has(Feature::masses) || brief.engine.max_balls == 1) {
        axis.fixed = "The engine takes no balls of unequal mass.";
    }
    return axis;
}

}  // namespace

std::vector<Axis> axes_for(const Brief& brief) {
    return {speed_axis(brief), step_axis(brief), mass_axis(brief)};
}

}  // namespace carom
