#include <carom/props/checks/verdict.hpp>

#include <fmt/ranges.h>

namespace carom {
namespace {

constexpr std::size_t most_named = 6;

std::vector<Index> balls_of(const Culprits& culprits) {
    std::vector<Index> balls(culprits.group.begin(), culprits.group.end());
    std::sort(balls.begin(), balls.end());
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

}  // namespace

void Verdict::start(const Scene& scene, const Tolerance& tolerance, Skips skip, Outcome& outcome) {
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

void Verdict::record(Property property, const Culprits& culprits, std::string message) {
    const BodyId other = culprits.touch.other;
    add({property, time(), balls_of(culprits), other.is_wall() ? std::optional(other.index) : std::nullopt,
         std::move(message)});
}

void Verdict::advise(std::size_t known, std::string_view habit, std::string_view declaration) {
    for (Finding& finding : std::span(outcome_->findings).subspan(known)) {
        finding.message += fmt::format(" If the engine {}, declare {}.", habit, declaration);
    }
}

void Verdict::add(Finding finding) {
    if (!is_open(finding.property)) return;
    closed_.add(finding.property);
    outcome_->findings.push_back(std::move(finding));
}

}  // namespace carom
