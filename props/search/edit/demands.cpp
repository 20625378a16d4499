#include <carom/core/scene/collider.hpp>
#include <carom/props/search/edit/demands.hpp>

namespace carom {
namespace {

constexpr std::array demand_figures{&Demands::speed,    &Demands::travel,     &Demands::smallness,
                                    &Demands::bigness,  &Demands::mass_ratio, &Demands::overlap,
                                    &Demands::thinness, &Demands::force};

/// Joins the depths of each ball's overlaps into one figure, and returns the largest.
double worst_overlap(const Scene& scene, double (*join)(double, double)) {
    std::vector<Ball> balls = scene.balls;
    const auto left = [](const Ball& ball) { return ball.position.x - ball.radius; };
    std::ranges::stable_sort(balls, [&](const Ball& a, const Ball& b) { return left(a) < left(b); });
    std::vector<double> depths(balls.size());
    double worst = 0;
    for (std::size_t i = 0; i < balls.size(); ++i) {
        const Circle a{balls[i].position, balls[i].radius};
        for (std::size_t j = i + 1; j < balls.size() && left(balls[j]) < a.centre.x + a.radius; ++j) {
            const auto contact = circle_contact(a, {balls[j].position, balls[j].radius});
            if (!contact) continue;
            for (const std::size_t ball : {i, j}) {
                depths[ball] = join(depths[ball], contact->depth / std::min(a.radius, balls[j].radius));
            }
        }
        for (Index wall = 0; wall < wall_count(scene); ++wall) {
            depths[i] =
                join(depths[i], std::max(0.0, 1 - distance_to_wall(scene, wall, a.centre) / a.radius));
        }
        worst = std::max(worst, depths[i]);
    }
    return worst;
}

}  // namespace

double top_speed(const Scene& scene) {
    double most = 0;
    for (const Ball& ball : scene.balls) most = std::max(most, length_squared(ball.velocity));
    for (const Shot& shot : scene.shots) most = std::max(most, length_squared(shot.velocity));
    return std::sqrt(most);
}

double mass_ratio(const Scene& scene) {
    if (scene.balls.empty()) return 1;
    const auto [lightest, heaviest] = std::ranges::minmax_element(
        scene.balls, [](const Ball& a, const Ball& b) { return a.mass < b.mass; });
    return heaviest->mass / lightest->mass;
}

double deepest_overlap(const Scene& scene) {
    return worst_overlap(scene, [](double a, double b) { return std::max(a, b); });
}

double overlap_load(const Scene& scene) {
    return worst_overlap(scene, [](double a, double b) { return a + b; });
}

void scale_speeds(Scene& scene, double factor) {
    for (Ball& ball : scene.balls) ball.velocity = factor * ball.velocity;
    for (Shot& shot : scene.shots) shot.velocity = factor * shot.velocity;
}

Demands demands_of(const Scene& scene) {
    Demands demands{
        .speed = top_speed(scene), .mass_ratio = mass_ratio(scene), .overlap = overlap_load(scene)};
    for (const Ball& ball : scene.balls) {
        demands.smallness = std::max(demands.smallness, 1 / ball.radius);
        demands.bigness = std::max(demands.bigness, ball.radius);
        demands.force = std::max(demands.force, length(scene.physics.gravity + ball.acceleration));
    }
    for (const Box& box : scene.boxes) {
        demands.thinness = std::max(demands.thinness, 1 / std::min(size(box).x, size(box).y));
    }
    demands.travel = demands.speed * scene.physics.step * demands.smallness;
    return demands;
}

Demands demands_allowed(const Declaration& engine) {
    if (engine.supports.has(Feature::continuous)) {
        return {engine.max_speed, infinity, infinity, infinity, infinity, infinity, infinity, infinity};
    }
    const Demands limit{.speed = engine.max_speed,
                        .travel = default_max_speed * Physics{}.step / stepping::least_radius,
                        .smallness = 1 / stepping::least_radius,
                        .bigness = stepping::most_radius,
                        .mass_ratio = stepping::mass_ratio,
                        .overlap = stepping::overlap,
                        .thinness = 1 / stepping::thickness,
                        .force = stepping::force};
    return engine.table ? harder(limit, demands_of(*engine.table)) : limit;
}

Demands harder(const Demands& a, const Demands& b) {
    Demands result;
    for (const auto figure : demand_figures) result.*figure = std::max(a.*figure, b.*figure);
    return result;
}

bool within(const Demands& demands, const Demands& limit) {
    return std::ranges::all_of(demand_figures,
                               [&](auto figure) { return demands.*figure <= limit.*figure * (1 + 1e-12); });
}

}  // namespace carom
