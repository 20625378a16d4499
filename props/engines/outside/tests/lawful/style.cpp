#include "style.hpp"

namespace carom::lawful {
namespace {

/// An engine that hardly pushes balls apart can't bear these, and explicit Euler makes energy under them.
constexpr Features pressing{Feature::gravity, Feature::acceleration, Feature::springs};

constexpr std::array styles{
    Style{.name = "plain"},
    Style{
        .name = "drag_after_move", .drag_after_move = true, .damping = Damping::linear, .push = Push::equal},
    Style{.name = "implicit_damping",
          .damping = Damping::implicit,
          .push = Push::equal,
          .pays_for_lifts = true},
    Style{.name = "forward_euler", .euler = Euler::forward, .drag_after_move = true, .lacks = pressing},
    Style{.name = "midpoint", .euler = Euler::midpoint, .lacks = {Feature::springs}},
    Style{.name = "floats", .damping = Damping::linear, .floats = true},
    Style{.name = "substeps", .passes = 2, .substeps = 4},
    Style{.name = "float_substeps", .damping = Damping::implicit, .passes = 1, .substeps = 8, .floats = true},
    Style{.name = "soft_push", .push_share = 0.4, .slop = 0.05},
    Style{.name = "extra_push", .push = Push::equal, .slop = -0.1},
    Style{.name = "float_verlet", .floats = true, .verlet = true},
    Style{.name = "tidies_first", .tidies_first = true},
    Style{.name = "ball_by_ball", .order = Order::ball_by_ball},
    Style{.name = "threshold", .bounce_threshold = 30},
    Style{.name = "late", .order = Order::collide_then_move},
    Style{.name = "late_forward",
          .order = Order::collide_then_move,
          .euler = Euler::forward,
          .drag_after_move = true,
          .push = Push::equal,
          .lacks = pressing},
    Style{.name = "early", .order = Order::look_ahead},
    Style{.name = "velocity_only", .push = Push::none, .lacks = pressing},
    Style{.name = "late_velocity_only",
          .order = Order::collide_then_move,
          .push = Push::none,
          .lacks = pressing},
    Style{.name = "swept", .order = Order::swept},
    Style{.name = "swept_continuous", .order = Order::swept, .drag_after_move = true, .lacks = pressing},
    Style{.name = "position_verlet",
          .order = Order::collide_then_move,
          .substeps = 4,
          .pushes_only = true,
          .restitution = {0, 0}},
    Style{.name = "position_based", .passes = 16, .pushes_only = true, .restitution = {0, 0}},
    Style{.name = "sleeping", .sleep_speed = 5, .sleep_time = 0.5},
    Style{.name = "skin", .skin = 1.5},
    Style{.name = "always_elastic", .restitution = {1, 1}},
    Style{.name = "one_restitution", .restitution = {.shared = true}},
    Style{.name = "sixty_hertz", .damping = Damping::linear, .step = 1.0 / 60, .max_speed = 250},
    Style{.name = "accumulator", .accumulator = true},
    Style{.name = "own_table", .drag_after_move = true, .step = 0.01, .max_speed = 600, .own_table = true},
    Style{.name = "single_ball", .floats = true, .max_balls = 1},
};

/// Closed rails with the pockets on the cloth, as most small games have it.
Scene game_table(double step) {
    Scene table;
    table.physics = {
        .ball_restitution = 0.9, .wall_restitution = 0.75, .drag = 1.5, .stop_speed = 2, .step = step};
    table.bounds = Box{{0, 0}, {1000, 560}};
    table.boxes = {
        {{0, 0}, {50, 560}}, {{950, 0}, {1000, 560}}, {{50, 0}, {950, 50}}, {{50, 510}, {950, 560}}};
    for (const double x : {55.0, 500.0, 945.0}) {
        for (const double y : {55.0, 505.0}) table.pockets.push_back({{x, y}, 30});
    }
    for (int i = 0; i < 8; ++i) table.balls.push_back({.position = {250.0 + 60 * i, 280}, .radius = 18});
    return table;
}

}  // namespace

std::span<const Style> all_styles() { return styles; }

std::optional<Style> style_named(const std::string& name) {
    const std::size_t at = name.find('@');
    for (Style style : styles) {
        if (style.name != name.substr(0, at)) continue;
        if (at == std::string::npos) return style;
        const double step = 1 / std::stod(name.substr(at + 1));
        const double pace = style.step.value_or(Physics{}.step) / step;
        style.step = step;
        for (double* speed : {&style.max_speed, &style.bounce_threshold, &style.sleep_speed}) *speed *= pace;
        return style;
    }
    return std::nullopt;
}

Declaration declaration_of(const Style& style) {
    Declaration declared{.name = std::string(style.name),
                         .max_speed = style.max_speed,
                         .step = style.step,
                         .tolerance = {.bounce_threshold = style.bounce_threshold,
                                       .skin = style.skin,
                                       .sleep_speed = style.sleep_speed,
                                       .sleep_time = style.sleep_time,
                                       .verlet = style.pushes_only || style.verlet},
                         .max_balls = style.max_balls,
                         .restitution = style.restitution,
                         .overlapping_starts = !style.pushes_only && style.order != Order::swept};
    if (style.own_table) {
        declared.table = game_table(style.step.value());
        return declared;
    }
    for (auto i = std::size_t(Feature::bars); i <= std::size_t(Feature::springs); ++i) {
        if (!style.lacks.has(Feature(i))) declared.supports.add(Feature(i));
    }
    if (style.accumulator) declared.supports.add(Feature::any_dt);
    if (style.order == Order::swept && style.lacks == pressing) declared.supports.add(Feature::continuous);
    return declared;
}

}  // namespace carom::lawful
