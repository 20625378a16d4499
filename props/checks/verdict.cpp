#include <carom/props/checks/verdict.hpp>

#include <fmt/ranges.h>

namespace carom {
namespace {

constexpr std::size_t most_named = 6;
constexpr double frames_to_late = 10000;

std::vector<Index> balls_of(const Culprits& culprits) {
    std::vector<Index> balls(culprits.group.begin(), culprits.group.end());
    std::ranges::sort(balls);
    const Touch& touch = culprits.touch;
    if (touch.ball != no_index) balls.push_back(touch.ball);
    if (touch.other.is_ball() && touch.other != BodyId{}) balls.push_back(touch.other.index);
    return balls;
}

std::string list_of(const std::vector<Index>& balls) {
    if (balls.empty()) return "the table";
    if (balls.size() == 1) return fmt::format("ball {}", balls.front());
    if (balls.size() > most_named) {
        return fmt::format("ball {} and {} others", balls.front(), balls.size() - 1);
    }
    return fmt::format("balls {} and {}", fmt::join(balls.begin(), balls.end() - 1, ", "), balls.back());
}

Site site_of(const Culprits& culprits) {
    const BodyId other = culprits.touch.other;
    if (other != BodyId{}) return other.is_wall() ? Site::wall : other.is_ball() ? Site::ball : Site::pocket;
    const std::size_t bodies = culprits.group.size() + std::size_t(culprits.at_wall);
    return bodies < 2 ? Site::nothing : bodies > 2 ? Site::crowd : culprits.at_wall ? Site::wall : Site::ball;
}

/// Names a whole or half number of steps of the ball's forces, if that is all of the error.
std::string error_in_steps(const Scene& scene, Index ball, Vec2 error, double step) {
    const Vec2 gravity = scene.physics.gravity, thrust = scene.balls[ball].acceleration;
    for (const auto& [name, pull] : {std::pair{"gravity", gravity}, std::pair{"its acceleration", thrust}}) {
        const double halves = std::round(2 * length(error) / (step * length(pull)));
        const double rest = std::abs(2 * length(error) / (step * length(pull)) - halves);
        if (1 <= halves && halves <= 16 && rest < 0.02 &&
            std::abs(cross(direction(error), direction(pull))) < 0.01) {
            return fmt::format(" The error is {}{} × step.",
                               halves == 2 ? "just " : fmt::format("{} × ", halves / 2), name);
        }
    }
    return "";
}

}  // namespace

void Verdict::start(const Scene& scene, const Tolerance& tolerance, Skips skip, Outcome& outcome) {
    scene_ = &scene;
    tolerance_ = tolerance;
    outcome_ = &outcome;
    skip_ = skip;
    closed_ = skip.whole();
    seen_.reset();
    last_shot_ = {no_index, 0};
    state_of = nullptr;
    step = 0;
    base = {};
    s = 0;
    hopeless = false;
    outcome.findings.clear();
    outcome.others.clear();
    outcome.checked = {};
    outcome.strain = {};
    outcome.contacts = {};
}

Verdict::Words Verdict::words_for(const Culprits& culprits) const {
    Words words{.plain = list_of(balls_of(culprits)),
                .ball = fmt::format("Ball {}", culprits.touch.ball),
                .other = name_of(*scene_, culprits.touch.other),
                .when = fmt::format("at t = {:.5g} s", time())};
    words.capital = words.plain;
    words.capital.front() += 'A' - 'a';
    return words;
}

bool Verdict::take_as_news(Breach breach, const Culprits& culprits) {
    const Property property = info_of(breach).property;
    if (skip_.has(property) || (culprits.at_wall && skip_.at_walls.has(property)) ||
        (culprits.between_balls && skip_.between_balls.has(property))) {
        return false;
    }
    const auto& [ball, other] = culprits.touch;
    const bool at_corner =
        other.is_wall() && state_of && is_at_corner(*scene_, other.index, state_of(ball).position);
    auto seen = seen_[2 * (std::size_t(breach) * site_names.size() + std::size_t(site_of(culprits))) +
                      int(at_corner)];
    const bool is_news = !seen;
    seen = true;
    return is_news;
}

bool Verdict::was_just_shot(std::span<const Index> balls) const {
    return since_shot() < 1.5 * step && std::count(balls.begin(), balls.end(), last_shot_.first) > 0;
}

std::string Verdict::remarks_on(const Finding& finding, Vec2 error) const {
    const Index ball = finding.balls.front();
    std::string remarks = error_in_steps(*scene_, ball, error, step);
    if (was_just_shot(finding.balls)) {
        remarks += fmt::format(" Ball {} had just been shot.", last_shot_.first);
    }
    for (Index other = 0; other < ball_count(*scene_) && finding.signature.site == Site::nothing; ++other) {
        const double reach =
            scene_->balls[ball].radius + scene_->balls[other].radius + 2 * step * finding.speed;
        if (other != ball && state_of(other).sunk &&
            length(state_of(other).position - state_of(ball).position) < 1.25 * reach) {
            return remarks + fmt::format(" Ball {} had sunk right there.", other);
        }
    }
    return remarks;
}

void Verdict::record(Breach breach, const Culprits& culprits, double excess, std::string message) {
    const BodyId other = culprits.touch.other;
    Finding finding{.property = info_of(breach).property,
                    .time = time(),
                    .balls = balls_of(culprits),
                    .wall = other.is_wall() ? std::optional(other.index) : std::nullopt,
                    .message = std::move(message),
                    .signature = {breach, site_of(culprits)},
                    .excess = excess};
    const bool is_local = state_of && !finding.balls.empty() &&
                          info_of(breach).mechanism != Mechanism::aftermath && breach != Breach::not_finite;
    finding.signature.traits =
        is_local ? traits_around(*scene_, finding.balls, state_of) : traits_of(*scene_);
    for (const Index ball : finding.balls) {
        if (is_local) finding.speed = std::max(finding.speed, length(state_of(ball).velocity));
    }
    finding.speed = std::min(finding.speed, std::numeric_limits<double>::max());  // JSON has no infinity.
    finding.signature.traits.add_if(Trait::late, step > 0 && finding.time > frames_to_late * step);
    finding.signature.traits.add_if(Trait::shot, was_just_shot(finding.balls));
    if (is_local) finding.message += remarks_on(finding, culprits.error);
    (is_open(finding.property) ? outcome_->findings : outcome_->others).push_back(std::move(finding));
    closed_.add(info_of(breach).property);
}

void Verdict::advise(Mark known, std::string_view habit, std::string_view declaration) {
    for (const auto findings : {std::span(outcome_->findings).subspan(known.first),
                                std::span(outcome_->others).subspan(known.second)}) {
        for (Finding& finding : findings) {
            finding.message += fmt::format(" If the engine {}, declare {}.", habit, declaration);
        }
    }
}

void Verdict::add(Finding finding) {
    if (!is_open(finding.property)) return;
    closed_.add(finding.property);
    outcome_->findings.push_back(std::move(finding));
}

}  // namespace carom
