#include <carom/props/laws/generators.hpp>
#include <carom/props/search/edit/demands.hpp>
#include <carom/props/search/edit/raw_scene.hpp>

// RapidCheck shrinks doubles badly, so every number is a scaled integer. Coarse ones also give exact ties.
namespace carom {
namespace {

/// From 0 to `most`. It shrinks towards 0.
int any_whole(int most) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, most + 1)); }

bool one_in(int cases) { return any_whole(cases - 1) == cases - 1; }

/// It shrinks towards `plain`. A quarter of the numbers lie on a fine grid, the rest on a coarse one.
double any_number(double plain, double far, int coarse_steps = 20) {
    const int steps = one_in(4) ? 1000 * coarse_steps : coarse_steps;
    return plain + (far - plain) * any_whole(steps) / steps;
}

double any_signed(double most) {
    const double size = any_number(0, most);
    return one_in(2) && size > 0 ? -size : size;
}

/// Zero, two times in three.
double seldom(double most) { return one_in(3) ? any_number(0, most) : 0; }

Vec2 any_vector(double most) { return {any_signed(most), any_signed(most)}; }
Vec2 any_direction() { return direction(any_vector(1)); }
Vec2 any_point(const Box& field) {
    return {any_number(field.min.x, field.max.x, 40), any_number(field.min.y, field.max.y, 30)};
}

/// RapidCheck shrinks the list by dropping parts as well as by shrinking them.
template <class Make>
auto any_list(int most, const Make& make) {
    using Part = decltype(make());
    return *rc::gen::resize(most, rc::gen::container<std::vector<Part>>(rc::gen::exec(make)));
}

Ball any_ball(const Declaration& engine, const Box& field) {
    const double heaviest = range_of(Quantity::mass, engine, {}).high;
    Ball ball{.position = any_point(field), .radius = any_number(10, 40, 6)};
    if (!one_in(3)) ball.velocity = any_vector(engine.max_speed);
    if (one_in(2)) ball.mass = any_number(1, one_in(2) ? 1 / heaviest : heaviest);
    return ball;
}

Box any_box(const Box& field) {
    const Vec2 corner = any_point(field);
    return {corner, corner + Vec2{any_number(30, 230), any_number(30, 230)}};
}

Scene any_balls(const Declaration& engine, const Box& field) {
    Scene scene;
    scene.physics.ball_restitution = any_number(1, 0);
    scene.balls = any_list(6, [&engine, field] { return any_ball(engine, field); });
    scene.balls.push_back(any_ball(engine, field));
    scene.balls.push_back(any_ball(engine, field));
    // Most balls in open space would never meet.
    Ball& last = scene.balls.back();
    if (!one_in(3)) {
        last.velocity = length(last.velocity) * direction(scene.balls.front().position - last.position);
    }
    scene.duration = any_number(0.1, 1, 9);
    return scene;
}

Scene any_table(const Declaration& engine) {
    const Box field = field_of(engine);
    Scene scene = any_balls(engine, field);
    scene.bounds = grown(field, 40);
    scene.physics.wall_restitution = any_number(1, 0);
    scene.physics.drag = seldom(4);
    scene.physics.deceleration = seldom(400);
    scene.physics.stop_speed = seldom(10);
    scene.boxes = any_list(2, [field] { return any_box(field); });
    scene.bars = any_list(2, [field] { return Bar{any_point(field), any_point(field), any_number(0, 20)}; });
    scene.pockets = any_list(2, [field] { return Pocket{any_point(field), any_number(20, 40)}; });
    return scene;
}

Scene any_busy_table(const Declaration& engine) {
    Scene scene = any_table(engine);
    const int last = int(scene.balls.size()) - 1;
    if (one_in(4)) scene.physics.gravity = any_vector(1000);
    if (one_in(4)) scene.balls.front().acceleration = any_vector(1000);
    if (one_in(6)) {
        scene.springs.push_back({0, Index(last), any_number(0, 200), any_number(1, 101), seldom(2)});
    }
    scene.shots = any_list(2, [last, speed = engine.max_speed] {
        Shot shot{Index(any_whole(last)), any_vector(speed)};
        if (one_in(2)) shot.time = any_number(0, 1);
        return shot;
    });
    return scene;
}

/// Two balls `gap` apart along `line`, which runs from ball 0 to ball 1.
Scene any_pair(const Declaration& engine, Vec2 line, double gap) {
    const double radius = any_number(10, 40, 6);
    const double other = engine.supports.has(Feature::radii) ? any_number(10, 40, 6) : radius;
    Scene scene;
    scene.physics.step = engine.step.value_or(scene.physics.step);
    scene.balls = {{.radius = radius}, {.position = (radius + other + gap) * line, .radius = other}};
    scene.duration = 0.1;
    return scene;
}

Scene any_head_on(const Declaration& engine, bool heavy) {
    const Vec2 line = any_direction();
    const double gap = any_number(1, 41);
    const double slowest =
        std::min(std::max(engine.max_speed / 21, 2 * engine.tolerance.bounce_threshold), engine.max_speed);
    const double closing = any_number(slowest, engine.max_speed);
    Scene scene = any_pair(engine, line, gap);
    scene.duration = gap / closing + 8 * scene.physics.step;
    const double share = heavy ? 0 : any_number(0, 1);
    scene.balls[0].velocity = (1 - share) * closing * line;
    scene.balls[1].velocity = -share * closing * line;
    if (heavy) {
        scene.physics.ball_restitution = any_number(1, 0);
        scene.balls[1].mass = std::min(double(2 << any_whole(29)), demands_allowed(engine).mass_ratio);
    }
    return scene;
}

Scene any_parting_pair(const Declaration& engine) {
    const Vec2 line = any_direction();
    Scene scene = any_pair(engine, line, -any_number(0, 2.5));
    scene.physics.ball_restitution = any_number(1, 0);
    scene.balls[0].velocity = -any_number(engine.max_speed / 1000, engine.max_speed) * line;
    scene.balls[1].velocity = any_number(0, engine.max_speed) * line;
    return scene;
}

Scene any_close_pair() {
    const auto any_body = [] {
        const double mass = any_number(1, 2) * std::ldexp(1, one_in(2) ? any_whole(30) : -any_whole(30));
        return Ball{any_vector(30), any_number(1, 41), any_vector(1000), mass};
    };
    Scene scene;
    scene.physics.ball_restitution = any_number(1, 0);
    scene.physics.wall_restitution = any_number(1, 0);
    scene.balls = {any_body(), any_body()};
    scene.boxes = any_list(2, [] { return any_box({{-60, -60}, {60, 60}}); });
    std::erase_if(scene.boxes, [&](const Box& box) {
        return contains(box, scene.balls[0].position) || contains(box, scene.balls[1].position);
    });
    return scene;
}

/// Draws again until some ball has room.
Scene any_realised(const Declaration& engine, Scene (*raw)(const Declaration&), Room room = {}) {
    const auto realised = rc::gen::exec([&engine, raw, room] { return realise(raw(engine), engine, room); });
    const auto usable = [](const std::optional<Scene>& scene) { return scene.has_value(); };
    return (*rc::gen::suchThat(realised, usable)).value();
}

std::string any_text() {
    constexpr std::array pieces{"a", " ", "\"", "\\", "\n", "\t", "\x01", "</script>", "é", "\u2028", "🎱"};
    std::string text;
    for (const int piece : any_list(8, [] { return any_whole(10); })) text += pieces.at(piece);
    return text;
}

Scene any_file() {
    static const Declaration able = engine_without_limits();
    Scene scene = any_realised(able, any_busy_table);
    scene.name = any_text();
    scene.note = any_text();
    scene.physics.step = 1 / any_number(30, 1000);
    scene.balls.front().velocity.x = std::ldexp(any_signed(1) / 3, -any_whole(1070));
    if (one_in(2)) scene.home = scene.balls.front().position;
    if (one_in(2)) scene.bounds.reset();
    if (one_in(2)) return scene;
    Expectation& expect = scene.expect.emplace();
    expect.within = any_number(1e-6, 1);
    if (one_in(2)) expect.collisions = any_whole(1000000);
    if (one_in(2)) expect.balls = {{.position = any_vector(100), .velocity = any_vector(100)}};
    if (one_in(2) && scene.balls.size() > 1) expect.balls.push_back({.sunk = one_in(2)});
    return scene;
}

Scene any_scene(Setting setting, const Declaration& engine) {
    switch (setting) {
        case Setting::close_pair:
            return any_close_pair();
        case Setting::equal_pair:
        case Setting::heavy_target:
            return any_head_on(engine, setting == Setting::heavy_target);
        case Setting::parting_pair:
            return any_parting_pair(engine);
        case Setting::open_space:
            return any_realised(engine,
                                [](const Declaration& on) { return any_balls(on, {{0, 0}, {200, 150}}); });
        case Setting::closed_table:
            return any_realised(engine, any_table, {.overlap = 0});
        case Setting::anything:
            return any_realised(engine, any_busy_table);
        case Setting::any_file:
            break;
    }
    return any_file();
}

}  // namespace

rc::Gen<Scene> scenes_for(Setting setting, const Declaration& engine) {
    return rc::gen::exec([setting, &engine] { return any_scene(setting, engine); });
}

}  // namespace carom
