#include <carom/cli/web/film/totals.hpp>

namespace carom::web {
namespace {

std::vector<double> sample_times(const Replay& replay, int samples) {
    const Film& film = replay.film;
    std::vector<double> moments;
    if (film.impacts.size() <= std::size_t(samples)) moments = film.impacts;
    for (const Finding& finding : replay.findings) moments.push_back(finding.time);
    std::vector<double> times;
    for (int i = 0; i <= samples; ++i) times.push_back(film.from + (film.to - film.from) * i / samples);
    for (const double moment : moments) {
        times.push_back(film.framewise ? moment - film.step : std::nextafter(moment, -infinity));
        times.push_back(moment);
    }
    for (double& time : times) {
        // Between two frames a bounce would look like a dip in energy.
        if (film.framewise) time = std::round(time / film.step) * film.step;
        time = std::clamp(time, film.from, film.to);
    }
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times).begin(), times.end());
    return times;
}

double spring_energy(const Replay& replay, double time) {
    double energy = 0;
    for (const Spring& spring : replay.scene.springs) {
        const auto a = key_at(replay.film.tracks[spring.a], time);
        const auto b = key_at(replay.film.tracks[spring.b], time);
        if (a && b) {
            energy += spring.stiffness / 2 * square(length(a->position - b->position) - spring.length);
        }
    }
    return energy;
}

}  // namespace

Totals totals_of(const Replay& replay, int samples) {
    const Scene& scene = replay.scene;
    Totals totals{.times = sample_times(replay, samples)};
    double lowest_potential = infinity;
    for (const double time : totals.times) {
        double kinetic = 0;
        double potential = 0;
        Vec2 momentum;
        for (Index i = 0; i < ball_count(scene); ++i) {
            const Ball& ball = scene.balls[i];
            const auto key = last_seen(replay.film.tracks[i], time);
            if (!key) continue;
            potential -=
                ball.mass * dot(scene.physics.gravity + ball.acceleration, key->position - ball.position);
            if (key->time < time) continue;
            kinetic += ball.mass / 2 * length_squared(key->velocity);
            momentum += ball.mass * key->velocity;
        }
        lowest_potential = std::min(lowest_potential, potential);
        totals.energy.push_back(kinetic + potential + spring_energy(replay, time));
        totals.momentum_x.push_back(momentum.x);
        totals.momentum_y.push_back(momentum.y);
    }
    for (double& energy : totals.energy) energy -= lowest_potential;
    return totals;
}

}  // namespace carom::web
