#include <carom/cli/web/replay/replay_json.hpp>

#include <carom/cli/web/film/framing.hpp>
#include <carom/cli/web/film/totals.hpp>
#include <carom/core/scene/wall.hpp>
#include <carom/props/files/scene_file.hpp>

#include <nlohmann/json.hpp>

namespace carom::web {
namespace {

using nlohmann::json;

/// Numbers as whole steps from one to the next, which takes a quarter of the digits.
class Column {
  public:
    explicit Column(double unit) : unit_(unit) {}

    void add(double value) {
        const double step = std::clamp(std::round(value / unit_), -1e300, 1e300) - sum_;
        sum_ += step;
        steps_.push_back(std::abs(step) < 0x1p53 ? json(std::int64_t(step)) : json(step));
    }

    json take() { return {{"unit", unit_}, {"steps", std::move(steps_)}}; }

  private:
    double unit_;
    double sum_ = 0;
    json::array_t steps_;
};

json column_of(const std::vector<double>& values, double unit) {
    Column column(unit);
    for (const double value : values) column.add(value);
    return column.take();
}

/// The unit is a power of ten, small enough for the first value as well as the largest.
json gauge_column(const std::vector<double>& values, double least_size) {
    double size = std::abs(values.front());
    if (size < least_size) {
        size = least_size;
        for (const double value : values) size = std::max(size, std::abs(value));
    }
    return column_of(values, std::pow(10, std::floor(std::log10(size)) - 4));
}

/// A speed that one key in ten passes. Unlike the top speed, it survives an engine that blows up.
double brisk_speed(const Film& film) {
    std::vector<double> speeds;
    for (const Track& track : film.tracks) {
        for (const Stretch& stretch : track) {
            for (const Key& key : stretch.keys) {
                if (const double speed = length(key.velocity); speed > 0) speeds.push_back(speed);
            }
        }
    }
    if (speeds.empty()) return 1;
    const auto brisk = speeds.begin() + std::ptrdiff_t((speeds.size() - 1) * 9 / 10);
    std::nth_element(speeds.begin(), brisk, speeds.end());
    return *brisk;
}

/// The step halved until a brisk ball moves less than a grain in it. Frames then keep their exact times.
double tick_of(const Film& film, double speed) {
    if (film.framewise) return film.step / 16;
    double tick = film.step / 16;
    while (tick * speed > film.grain && tick > film.to * 0x1p-50) tick /= 2;
    return tick;
}

double on_tick(double time, double tick) { return tick * std::round(time / tick); }

json film_json(const Film& film, double speed, double tick) {
    constexpr std::array<std::string_view, 4> fates{"stays", "sunk", "lost", "moved"};
    const double grain = std::pow(10, std::floor(std::log10(film.grain)));
    const double crawl =
        std::pow(10, std::floor(std::log10(speed)) - (film.tracks.size() > 200 ? 3 : film.digits));
    std::array keys{Column(tick), Column(grain), Column(grain), Column(crawl), Column(crawl)};
    json tracks = json::array();
    for (const Track& track : film.tracks) {
        json& stretches = tracks.emplace_back(json::array());
        for (const Stretch& stretch : track) {
            stretches.push_back({stretch.keys.size(), fates[std::size_t(stretch.fate)]});
            for (const auto& [time, position, velocity] : stretch.keys) {
                const std::array values{time, position.x, position.y, velocity.x, velocity.y};
                for (std::size_t i = 0; i < keys.size(); ++i) keys[i].add(values[i]);
            }
        }
    }
    json result{{"from", on_tick(film.from, tick)},
                {"to", on_tick(film.to, tick)},
                {"scene_end", on_tick(film.scene_end, tick)},
                {"step", film.step},
                {"framewise", film.framewise},
                {"digits", film.digits},
                {"brisk_speed", speed},
                {"tracks", std::move(tracks)},
                {"impacts", column_of(film.impacts, tick)}};
    for (Column& column : keys) result["keys"].push_back(column.take());
    return result;
}

json box_json(const Box& box) { return {{"min", {box.min.x, box.min.y}}, {"max", {box.max.x, box.max.y}}}; }

json finding_json(const Finding& finding, const Replay& replay, double tick) {
    const Spot spot = spot_of(finding, replay);
    const bool filmed = holds(replay.film, finding.time);
    return {{"property", name_of(finding.property)},
            {"message", finding.message},
            {"log", finding.log},
            {"time", on_tick(filmed ? spot.time : finding.time, tick)},
            {"filmed", filmed},
            {"lead", spot.lead},
            {"balls", finding.balls},
            {"wall", finding.wall ? json(*finding.wall) : json()},
            {"wall_name", finding.wall ? json(name_of(replay.scene, wall_id(*finding.wall))) : json()},
            {"box", spot.box ? box_json(*spot.box) : json()}};
}

json totals_json(const Replay& replay, int samples, double speed, double tick) {
    const Totals totals = totals_of(replay, samples);
    double lightest = infinity;
    for (const Ball& ball : replay.scene.balls) lightest = std::min(lightest, ball.mass);
    // Sums below these are the film's own blur.
    const double momentum = (replay.scene.balls.empty() ? 1 : lightest) * speed / 10;
    return {{"times", column_of(totals.times, tick)},
            {"energy", gauge_column(totals.energy, momentum * speed / 100)},
            {"momentum_x", gauge_column(totals.momentum_x, momentum)},
            {"momentum_y", gauge_column(totals.momentum_y, momentum)}};
}

/// The parts of a scene that are drawn.
json drawn_scene_json(const Scene& scene) {
    json drawn = json::parse(scene_line(scene));
    for (json& ball : drawn["balls"]) ball = {{"radius", ball["radius"]}};
    for (const char* key : {"physics", "shots"}) drawn.erase(key);
    return drawn;
}

}  // namespace

json replay_json(const Replay& replay, int samples) {
    const double speed = brisk_speed(replay.film);
    const double tick = tick_of(replay.film, speed);
    json result{{"name", replay.scene.name},
                {"note", replay.scene.note},
                {"engine", replay.engine},
                {"scene", drawn_scene_json(replay.scene)},
                {"at", replay.at ? json(*replay.at) : json()},
                {"other_run", has_other_run(replay)},
                {"skipped", replay.skipped},
                {"y_up", y_points_up(replay.scene)},
                {"view", box_json(whole_view(replay))},
                {"findings", json::array()},
                {"totals", totals_json(replay, samples, speed, tick)}};
    result["film"] = film_json(replay.film, speed, tick);
    result["ghost"] = replay.ghost ? film_json(*replay.ghost, speed, tick_of(*replay.ghost, speed)) : json();
    for (const Finding& finding : replay.findings) {
        result["findings"].push_back(finding_json(finding, replay, tick));
    }
    return result;
}

}  // namespace carom::web
