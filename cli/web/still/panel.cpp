#include <carom/cli/web/still/panel.hpp>

#include <carom/core/scene/wall.hpp>

#include <fmt/format.h>

namespace carom::web {
namespace {

constexpr double panel_padding = 28;
/// With more balls than this, only the guilty ones get arrows, outlines and ghosts.
constexpr std::size_t few_balls = 16;
constexpr int frames_outlined = 8;

class PanelPainter {
  public:
    PanelPainter(Sheet& sheet, const Panel& panel, const Replay& replay)
        : sheet_(sheet.window(panel.frame)),
          panel_(panel),
          replay_(replay),
          scene_(replay.scene),
          finding_(replay.findings.empty() ? Finding{} : replay.findings.front()),
          scale_(scale_of(panel)),
          top_speed_(top_speed()) {}

    void paint() {
        sheet_.rect("floor", {{}, size(panel_.frame)});
        paint_table();
        for (Index i = 0; i < ball_count(scene_); ++i) paint_past(i);
        for (const Spring& spring : scene_.springs) paint_spring(spring);
        for (Index i = 0; i < ball_count(scene_); ++i) paint_ball(i);
        for (Index i = 0; i < ball_count(scene_); ++i) {
            if (detailed(i)) paint_details(i);
        }
        if (finding_.wall && !panel_.inset) label_wall(*finding_.wall);
        if (panel_.inset) sheet_.rect("inset", at(*panel_.inset));
        paint_margins();
    }

  private:
    [[nodiscard]] Vec2 turned(Vec2 v) const { return {v.x, y_points_up(scene_) ? -v.y : v.y}; }
    [[nodiscard]] Vec2 at(Vec2 point) const {
        return 0.5 * size(panel_.frame) + scale_ * turned(point - centre(panel_.view));
    }
    [[nodiscard]] Box at(const Box& box) const { return box_around(at(box.min), at(box.max)); }
    [[nodiscard]] double end() const { return panel_.to + panel_.sequel; }
    [[nodiscard]] double radius_of(Index ball) const { return scale_ * scene_.balls[ball].radius; }
    [[nodiscard]] bool guilty(Index ball) const { return std::ranges::contains(finding_.balls, ball); }
    [[nodiscard]] bool detailed(Index ball) const {
        return (scene_.balls.size() <= few_balls && !panel_.inset) || guilty(ball);
    }
    [[nodiscard]] std::string style(const std::string& kind, Index ball) const {
        return guilty(ball) ? kind + " guilty" : kind;
    }

    void paint_table() {
        if (scene_.bounds) sheet_.rect("bounds", at(*scene_.bounds));
        for (const Pocket& pocket : scene_.pockets) {
            sheet_.circle("pocket", at(pocket.position), scale_ * pocket.radius);
        }
        for (Index wall = 0; wall < wall_count(scene_); ++wall) paint_wall("wall", wall);
        if (finding_.wall) paint_wall("wall guilty", *finding_.wall);
    }

    void paint_wall(std::string_view classes, Index wall) {
        const Shape shape = wall_of(scene_, wall).shape;
        if (shape.rectangle) return sheet_.rect(classes, at(extent_of(shape)));
        sheet_.capsule(classes, at(shape.from), at(shape.to), scale_ * shape.radius);
    }

    void paint_path(const std::string& classes, const Track& track) {
        for (const Stretch& stretch : track) {
            std::vector<Vec2> points;
            for (const Key& key : keys_between(stretch, panel_.from, end())) {
                points.push_back(at(key.position));
            }
            sheet_.line(classes, points);
        }
    }

    void paint_past(Index ball) {
        const Film& film = replay_.film;
        paint_path(style(scene_.balls.size() <= few_balls || guilty(ball) ? "path" : "path faint", ball),
                   film.tracks[ball]);
        if (!detailed(ball)) return;
        std::vector<double> times{panel_.from, end()};
        for (int back = 1; film.framewise && guilty(ball) && back <= frames_outlined; ++back) {
            if (const double time = panel_.to - back * film.step; time > panel_.from) times.push_back(time);
        }
        const auto now = last_seen(film.tracks[ball], panel_.to);
        std::vector<Vec2> drawn{now ? at(now->position) : Vec2{infinity, infinity}};
        for (const double time : times) {
            const auto key = key_at(film.tracks[ball], time);
            // Outlines that nearly coincide would only blot the picture.
            const auto near = [&](Vec2 other) { return length(at(key->position) - other) < 6; };
            if (!key || std::ranges::any_of(drawn, near)) continue;
            drawn.push_back(at(key->position));
            sheet_.circle(style("earlier", ball), drawn.back(), radius_of(ball));
        }
    }

    void paint_spring(const Spring& spring) {
        const auto a = key_at(replay_.film.tracks[spring.a], panel_.to);
        const auto b = key_at(replay_.film.tracks[spring.b], panel_.to);
        if (a && b) sheet_.line("spring", at(a->position), at(b->position));
    }

    void paint_ball(Index ball) {
        const auto key = last_seen(replay_.film.tracks[ball], panel_.to);
        if (!key) return;
        const Vec2 place = at(key->position);
        if (key->time < panel_.to) return sheet_.cross(style("gone", ball), place, 5);
        sheet_.circle(style("ball", ball), place, radius_of(ball));
        if (guilty(ball)) sheet_.circle("ring", place, radius_of(ball) + 4);
    }

    /// Only where it differs, since it would otherwise just blur the ball's own lines.
    void paint_ghost(Index ball, const Film& ghost) {
        const auto key = key_at(ghost.tracks[ball], end());
        const auto own = key_at(replay_.film.tracks[ball], end());
        if (!has_other_run(replay_) && key && own && scale_ * length(key->position - own->position) < 2) {
            return;
        }
        paint_path("ghost", ghost.tracks[ball]);
        if (!key) return;
        sheet_.circle("ghost", at(key->position), radius_of(ball));
        if (radius_of(ball) >= 12 && scene_.balls.size() > 1) {
            sheet_.text("number ghostly halo", at(key->position) - Vec2{0, radius_of(ball) - 4.5},
                        std::to_string(ball));
        }
    }

    void paint_approach(Index ball) {
        const auto start = unseen_approach(replay_, ball, panel_.to);
        if (!start) return;
        const Vec2 way = direction(turned(start->velocity));
        const Vec2 tip = at(start->position) - (radius_of(ball) + 6) * way;
        sheet_.arrow("arrow before", tip - 36 * way, tip);
    }

    void paint_details(Index ball) {
        if (replay_.ghost && holds(*replay_.ghost, end())) paint_ghost(ball, *replay_.ghost);
        if (guilty(ball) && !panel_.inset) paint_approach(ball);

        const auto key = last_seen(replay_.film.tracks[ball], panel_.to);
        if (!key) return;
        const Vec2 place = at(key->position);
        const double radius = radius_of(ball);
        if (const double share = length(key->velocity) / top_speed_; share > 0.02 && key->time == panel_.to) {
            const Vec2 way = direction(turned(key->velocity));
            sheet_.arrow("arrow", place + radius * way, place + (radius + 10 + 34 * share) * way);
        }
        if (radius >= 8 && key->time == panel_.to) {
            sheet_.text(style("number", ball), place + Vec2{0, 4.5}, std::to_string(ball));
        } else if (guilty(ball) && !panel_.inset) {
            // Guilty balls are mostly a touching pair, whose tags would overlap on one side.
            const double down = ball == finding_.balls.front() ? -radius - 10 : radius + 19;
            sheet_.text("tag", place + Vec2{0, down}, fmt::format("ball {}", ball));
        }
    }

    [[nodiscard]] double top_speed() const {
        double top = 0;
        for (const Track& track : replay_.film.tracks) {
            if (const auto key = key_at(track, panel_.to)) top = std::max(top, length(key->velocity));
        }
        return top;
    }

    void label_wall(Index wall) {
        const Box room{{40, 48}, size(panel_.frame) - Vec2{40, 36}};
        Vec2 place;
        if (const Shape bar = wall_of(scene_, wall).shape; bar.rectangle) {
            const Box box = at(extent_of(bar));
            if (!meet(box, {{}, size(panel_.frame)})) return;
            const Box seen{closest_point(room, box.min), closest_point(room, box.max)};
            place = size(seen).x > size(seen).y ? Vec2{seen.min.x + 24, centre(seen).y + 4}
                                                : Vec2{centre(seen).x, seen.min.y + 16};
        } else {
            const Vec2 along = direction(at(bar.to) - at(bar.from));
            const double nearest = dot(centre(room) - at(bar.from), along);
            place = at(bar.from) + std::clamp(nearest - 100, 0.0, scale_ * length(bar.to - bar.from)) * along;
            place = closest_point(room, place);
        }
        sheet_.text("tag", place, name_of(scene_, wall_id(wall)));
    }

    void paint_margins() {
        const Vec2 corner = size(panel_.frame);
        const double units = std::pow(10, std::floor(std::log10(120 / scale_)));
        const Vec2 start{14, corner.y - 14};
        const Vec2 end = start + Vec2{units * scale_, 0};
        sheet_.line("ruler", std::array{start - Vec2{0, 4}, start, end, end - Vec2{0, 4}});
        sheet_.text("small halo", end + Vec2{6, 1}, fmt::format("{:g}", units));
        sheet_.text("small halo", {14, 21}, panel_.caption);
        sheet_.rect("edge", {{}, corner});
    }

    Sheet sheet_;
    const Panel& panel_;
    const Replay& replay_;
    const Scene& scene_;
    Finding finding_;
    double scale_;
    double top_speed_;
};

}  // namespace

double scale_of(const Panel& panel) {
    const Vec2 room = size(grown(panel.frame, -panel_padding));
    return std::min(room.x / size(panel.view).x, room.y / size(panel.view).y);
}

std::optional<Key> unseen_approach(const Replay& replay, Index ball, double time) {
    const auto start = key_at(replay.film.tracks[ball], 0);
    const auto now = key_at(replay.film.tracks[ball], time);
    if (!start || !now || is_zero(start->velocity)) return std::nullopt;
    const double radius = replay.scene.balls[ball].radius;
    return time * length(start->velocity) < 2 * radius && length(now->position - start->position) < radius
               ? start
               : std::nullopt;
}

void draw_panel(Sheet& sheet, const Panel& panel, const Replay& replay) {
    PanelPainter(sheet, panel, replay).paint();
}

}  // namespace carom::web
