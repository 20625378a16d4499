#include <carom/props/search/bugs/conditions.hpp>

#include <carom/core/scene/transform.hpp>
#include <carom/props/checks/circumstances.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/reruns/rerun.hpp>
#include <carom/props/search/edit/variations.hpp>

#include <fmt/ranges.h>

namespace carom {
namespace {

/// A scene that takes longer than this isn't played in slow motion.
constexpr double most_frames_slowed = 2000;
constexpr std::size_t most_balls_parted = 64;
constexpr double sudden_excess = 4;

struct Variant {
    std::string_view how;  ///< After "no failure".
    Scene scene;
};

Scene about_first_ball(const Scene& scene, Transform transform) {
    const Vec2 centre = scene.balls.front().position;
    transform.shift = centre - transform.placed(centre);
    return transformed(scene, transform);
}

std::string words_for(Trait ingredient, const Scene& scene) {
    if (ingredient == Trait::masses) {
        return fmt::format("unequal masses, here {:.3g} to 1", mass_ratio(scene));
    }
    constexpr std::array<std::string_view, ingredients.size()> words{"gravity",
                                                                     "a ball's own acceleration",
                                                                     "deceleration",
                                                                     "a stop speed",
                                                                     "drag",
                                                                     "a spring's damping",
                                                                     "",
                                                                     "unequal radii",
                                                                     "a restitution below 1"};
    return std::string(words[std::ranges::find(ingredients, ingredient) - ingredients.begin()]);
}

class Inquiry {
  public:
    Inquiry(Shrinker& subject, Diagnosis& diagnosis)
        : subject_(subject),
          scene_(subject.scene()),
          finding_(subject.finding()),
          diagnosis_(diagnosis),
          present_(traits_of(scene_)),
          onset_(onset_of(scene_, finding_)) {}

    /// The shrinker has tried to drop each of these.
    void count_parts(Traits at_first) {
        constexpr Traits fixtures{Trait::wall, Trait::walls, Trait::pocket};
        const Traits lasting = finding_.signature.traits & at_first;
        const Traits parts =
            (present_ & Traits{Trait::pair, Trait::crowd, Trait::many, Trait::spring, Trait::shot}) |
            ((subject_.walls_are_fixed() ? lasting : present_) & fixtures);
        diagnosis_.needs = diagnosis_.needs | parts;
        const Index walls = subject_.walls_are_fixed()
                                ? Index(parts.has(Trait::wall)) + Index(parts.has(Trait::walls))
                                : wall_count(scene_);
        note(counted(scene_.balls.size(), "ball") + (walls > 0 ? " and " + counted(walls, "wall") : ""));
        if (parts.has(Trait::spring)) note(counted(scene_.springs.size(), "spring"));
        if (parts.has(Trait::pocket)) note("a pocket");
        if (parts.has(Trait::shot)) note("a shot, played through \"set\"");
        if (lasting.has(Trait::sunk)) need(Trait::sunk, "a ball that has sunk");
        // No wall of a game's can be changed, but a finding on a flat face would be in a plainer bucket.
        if (subject_.engine().table && lasting.has(Trait::corner)) diagnosis_.needs.add(Trait::corner);
    }

    void vary_ingredients() {
        for (const Trait ingredient : ingredients) {
            if (present_.has(ingredient) && holds({without(scene_, ingredient)})) {
                need(ingredient, words_for(ingredient, scene_));
            }
        }
        if (present_.has(Trait::overlap) && scene_.balls.size() <= most_balls_parted) {
            Scene apart = parted(scene_);
            apart.duration += 4 * subject_.step();
            if (holds({apart})) {
                const bool one_centre =
                    scene_.balls.size() == 2 && scene_.balls[0].position == scene_.balls[1].position;
                need(Trait::overlap,
                     one_centre ? "two balls with one centre" : "balls that start overlapping");
            }
        }
    }

    /// For the slips that one special value hides or brings out.
    void vary_numbers() {
        const Ball& first = scene_.balls.front();
        const double mass = std::ranges::min(scene_.balls, {}, &Ball::mass).mass;
        if (holds({with_masses_scaled(scene_, 1 / mass)})) {
            note(fmt::format("a lightest mass other than 1, here {:.3g}", mass));
        }
        const auto with_fraction = [&](double fraction) {
            Scene scene = scene_;
            for (Ball& ball : scene.balls) ball.radius = std::floor(ball.radius) + fraction;
            return scene;
        };
        // Any change of size cures a graze.
        if (first.radius != std::floor(first.radius) &&
            holds({with_fraction(-1), with_fraction(0), with_fraction(1)}) &&
            fails(with_fraction(0.8)) == true && fails(with_fraction(0.95)) == true) {
            note("a radius that is no whole number");
        }
        Scene alike = scene_, other_way = scene_;
        alike.physics.ball_restitution = scene_.physics.wall_restitution;
        other_way.physics.wall_restitution = scene_.physics.ball_restitution;
        if (holds({alike, other_way})) note("ball_restitution unlike wall_restitution");
    }

    void vary_wall() {
        if (!onset_) return;
        if (holds({head_on(scene_, *onset_)})) note("an oblique hit");
        if (wall_count(scene_) != 1 || finding_.balls.size() != 1) return;
        const bool is_box = !scene_.boxes.empty();
        const bool at_corner = is_at_corner(scene_, 0, onset_->surface + onset_->normal);
        const bool is_point = !is_box && scene_.bars[0].from == scene_.bars[0].to;
        const bool needs_corner = at_corner && holds({with_other_wall(scene_, *onset_, is_box, false)});
        if (holds({with_other_wall(scene_, *onset_, !is_box, needs_corner)})) {
            need(is_box ? Trait::box : Trait::bar,
                 is_box ? "the wall to be a box, and not a bar" : "the wall to be a bar, and not a box");
        }
        if (!needs_corner) return;
        const bool needs_point = is_point && holds({with_other_wall(scene_, *onset_, false, true)});
        need(Trait::corner, is_box        ? "a hit on a corner"
                            : needs_point ? "a bar of no length"
                                          : "a hit on the bar's end");
    }

    void vary_speed() {
        constexpr int halvings = 7, quiet_halvings = 3;
        const double speed = top_speed(scene_);
        if (speed == 0 || scene_.duration > most_frames_slowed / (1 << halvings) * 8 * subject_.step()) {
            return;
        }
        int lowest = 0;
        for (int rung = 1; rung <= halvings && rung <= lowest + quiet_halvings + 1; ++rung) {
            if (!holds_at(std::ldexp(1, -rung))) lowest = rung;
        }
        if (lowest + quiet_halvings < halvings) {
            const double pace = last_failing(std::ldexp(1, -lowest), std::ldexp(1, -lowest - 1));
            diagnosis_.speed = speed * pace;
            // An error that grows with the speed is too small to see at a crawl, which says nothing of its
            // cause. One that sets in all at once has a threshold behind it.
            const bool flies_alone = finding_.signature.breach == Breach::drifts &&
                                     (present_ & Traits{Trait::wall, Trait::pair, Trait::stop_speed}).empty();
            const bool sets_in = flies_alone && !holds_at(pace) && latest_excess_ > sudden_excess;
            const double usual = std::min(subject_.max_speed(), subject_.engine().max_speed);
            diagnosis_.needs.add_if(Trait::fast, sets_in || diagnosis_.speed > least_fast * usual);
            return;
        }
        const double room = subject_.max_speed() / speed * (1 - 1e-9);
        if (room > 4 && holds_at(room) && holds_at(room / 2) && holds_at(room / 3)) {
            diagnosis_.needs.add(Trait::slow);
            diagnosis_.speed = speed * last_failing(1, room / 3);
        } else {
            diagnosis_.regardless.emplace_back("speed");
        }
    }

    void vary_axes() {
        const Ball& first = scene_.balls.front();
        const Vec2 home = first.radius * Vec2{20.25, 17.5};
        if (present_.has(Trait::far) && holds({shifted(scene_, home - first.position)})) {
            return need(Trait::far,
                        fmt::format("a place far from the origin, here {:.3g}", length(first.position)));
        }
        vary("place", {{"when moved to positive coordinates", shifted(scene_, home - first.position)},
                       {"when moved to negative coordinates", shifted(scene_, -home - first.position)},
                       {"when shifted in x", shifted(scene_, first.radius * Vec2{1.3, 0})},
                       {"when shifted in y", shifted(scene_, first.radius * Vec2{0, 1.3})}});
        std::vector<Variant> turns{
            {"when mirrored in x", about_first_ball(scene_, {.mirrored = true})},
            {"when mirrored in y", about_first_ball(scene_, {.mirrored = true, .turn = {-1, 0}})},
            {"when turned by 90°", about_first_ball(scene_, {.turn = {0, 1}})}};
        const Vec2 heading =
            direction(is_zero(first.velocity) ? scene_.balls.back().velocity : first.velocity);
        if (scene_.boxes.empty() && !is_zero(heading)) {
            const auto towards = [&](Vec2 way) {
                return about_first_ball(scene_, {.turn = {dot(heading, way), cross(heading, way)}});
            };
            turns.push_back({"when moving towards +x", towards({1, 0})});
            turns.push_back({"when moving at 37° to the axes", towards({0.8, 0.6})});
        }
        vary("direction", turns);
    }

    void vary_the_rest() {
        Scene reversed = scene_, turned_round = scene_, finer = scene_;
        std::ranges::reverse(reversed.boxes);
        std::ranges::reverse(reversed.bars);
        for (Bar& bar : turned_round.bars) std::swap(bar.from, bar.to);
        vary("order", {{"with the balls in reverse", with_balls_reversed(scene_)},
                       {"with the walls in reverse", reversed},
                       {"with a bar's from and to swapped", turned_round}});
        if (diagnosis_.needs.has(Trait::fast) || diagnosis_.needs.has(Trait::slow)) return;
        vary("size", {{"at half the size", about_first_ball(scene_, {.scale = 0.5})},
                      {"at twice the size", about_first_ball(scene_, {.scale = 2})}});
        finer.physics.step = Physics{}.step;
        if (!subject_.engine().step && scene_.physics.step > finer.physics.step && holds({finer})) {
            need(Trait::long_step, fmt::format("a long step, here {:.3g} s", scene_.physics.step));
        }
        if (finding_.signature.traits.has(Trait::late)) {
            need(Trait::late, fmt::format("a long run, here {:.0f} frames", finding_.time / subject_.step()));
        }
    }

  private:
    void note(std::string words) { diagnosis_.when.push_back({std::move(words)}); }

    void need(Trait trait, std::string words) {
        diagnosis_.needs.add(trait);
        diagnosis_.when.push_back({std::move(words), {trait}});
    }

    /// Whether the same part of the engine goes wrong in it; nothing if it is no new and fair scene.
    std::optional<bool> fails(const Scene& scene) {
        const auto outcome =
            scene == scene_ ? std::nullopt : subject_.try_out(scene, subject_.options_to_see_all());
        if (!outcome) return std::nullopt;
        const BreachInfo& own = info_of(finding_.signature.breach);
        const Finding* like = find_any(*outcome, [&](const Finding& other) {
            const BreachInfo& info = info_of(other.signature.breach);
            return info.mechanism == own.mechanism &&
                   (own.mechanism != Mechanism::aftermath || &info == &own);
        });
        if (like != nullptr) latest_excess_ = like->excess;
        return like != nullptr;
    }

    /// Whether some of these could be played, and none failed.
    bool holds(std::initializer_list<Scene> scenes) {
        bool played = false;
        for (const Scene& scene : scenes) {
            const auto failed = fails(scene);
            if (failed == true) return false;
            played = played || failed.has_value();
        }
        return played;
    }

    bool holds_at(double pace) { return holds({at_pace(scene_, pace), in_slow_motion(scene_, pace)}); }

    /// Bisects between two paces.
    double last_failing(double failing, double holding) {
        for (int round = 0; round < 9; ++round) {
            const double middle = std::sqrt(failing * holding);
            (holds_at(middle) ? holding : failing) = middle;
        }
        return failing;
    }

    /// For changes that no right engine notices.
    void vary(std::string_view what, const std::vector<Variant>& variants) {
        std::vector<std::string_view> cures;
        bool played = false;
        for (const auto& [how, scene] : variants) {
            const auto failed = fails(scene);
            played = played || failed.has_value();
            if (failed == false) cures.push_back(how);
        }
        if (played && cures.empty()) diagnosis_.regardless.emplace_back(what);
        if (!cures.empty()) {
            note(fmt::format("a certain {} (no failure {})", what, fmt::join(cures, ", or ")));
        }
    }

    Shrinker& subject_;
    const Scene& scene_;
    const Finding& finding_;
    Diagnosis& diagnosis_;
    Traits present_;
    std::optional<Onset> onset_;
    double latest_excess_ = 0;  ///< Of a variant that failed.
};

}  // namespace

void find_conditions(Shrinker& subject, Traits at_first, Diagnosis& diagnosis) {
    // Shrinking may bring a spring's ends together by chance.
    if (!at_first.has(Trait::jostled)) diagnosis.finding.signature.traits.remove(Trait::jostled);
    Inquiry inquiry(subject, diagnosis);
    inquiry.count_parts(at_first);
    inquiry.vary_ingredients();
    inquiry.vary_numbers();
    inquiry.vary_wall();
    inquiry.vary_speed();
    inquiry.vary_axes();
    inquiry.vary_the_rest();
}

}  // namespace carom
