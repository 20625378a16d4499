#include <carom/props/checks/verdict.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace carom {
namespace {

constexpr std::size_t most_named = 6;

std::vector<Index> balls_of(const Culprits& culprits) {
    std::vector<Index> balls(culprits.group.begin(), culprits.group.end());
    std::sort(balls.begin(), balls.end());
    const Touch& touch = culprits.touch;
    if (touch.ball != no_index) balls.push_back(touch.ball);
    if (touch.other != no_index && !touch.wall) balls.push_back(touch.other);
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

std::string name_of_other(const Scene& scene, const Touch& touch) {
    if (!touch.wall) return fmt::format("ball {}", touch.other);
    if (touch.other < scene.boxes.size()) return fmt::format("box {}", touch.other);
    if (touch.other < wall_count(scene)) return fmt::format("bar {}", touch.other - scene.boxes.size());
    return fmt::format("pocket {}", touch.other - wall_count(scene));
}

}  // namespace

void Verdict::start(const Scene& scene, const Tolerance& tolerance, Properties skip, Outcome& outcome) {
    scene_ = &scene;
    tolerance_ = tolerance;
    outcome_ = &outcome;
    closed_ = skip;
    base = {};
    s = 0;
    hopeless = false;
    outcome.findings.clear();
    outcome.checked = {};
    outcome.strain = {};
}

Verdict::Words Verdict::words_for(const Culprits& culprits) const {
    Words words{.plain = list_of(balls_of(culprits)),
                .ball = fmt::format("Ball {}", culprits.touch.ball),
                .other = name_of_other(*scene_, culprits.touch),
                .when = fmt::format("at t = {:.5g} s", time())};
    words.capital = words.plain;
    words.capital.front() += 'A' - 'a';
    return words;
}

void Verdict::record(Property property, const Culprits& culprits, std::string message) {
    const Touch& touch = culprits.touch;
    const bool is_wall = touch.wall && touch.other < wall_count(*scene_);
    add({property, time(), balls_of(culprits), is_wall ? std::optional(touch.other) : std::nullopt,
         std::move(message)});
}

void Verdict::add(Finding finding) {
    if (!is_open(finding.property)) return;
    closed_.add(finding.property);
    outcome_->findings.push_back(std::move(finding));
}

}  // namespace carom
