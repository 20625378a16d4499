#include <carom/props/search/bugs/recording.hpp>

namespace carom {

void Recording::frame(const Frame& frame) {
    states_ += frame.balls.size();
    if (!is_whole()) return;
    KeptFrame kept{frame.time, frame.span, {frame.balls.begin(), frame.balls.end()}};
    if (frame.blur != nullptr) {
        kept.blur = *frame.blur;
        kept.guesses.assign(frame.blur->guesses.begin(), frame.blur->guesses.end());
    }
    events_.emplace_back(std::move(kept));
}

void Recording::shot(double time, Index ball, const BallState& state) {
    if (is_whole()) events_.emplace_back(KeptShot{time, ball, state});
}

double Recording::strain_on(const Scene& claimed, Properties properties, Judge& judge) const {
    Outcome outcome;
    judge.start(claimed, terms_, outcome);
    for (const auto& event : events_) {
        if (judge.is_done()) return infinity;
        if (const auto* shot = std::get_if<KeptShot>(&event)) {
            judge.shot(shot->time, shot->ball, shot->state);
            continue;
        }
        const auto& kept = std::get<KeptFrame>(event);
        Blur blur = kept.blur.value_or(Blur{});
        blur.guesses = kept.guesses;
        judge.frame({kept.time, kept.span, kept.balls, kept.blur ? &blur : nullptr});
    }
    judge.finish();
    double strain = 0;
    for (const Finding& finding : outcome.findings) {
        if (properties.has(finding.property)) {
            strain = std::max({strain, 2.0, outcome.strain[finding.property]});
        }
    }
    return strain;
}

}  // namespace carom
