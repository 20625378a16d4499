#include <carom/props/logs/log_judge.hpp>

#include <carom/props/files/text.hpp>
#include <carom/props/model/digest.hpp>

namespace carom {

void LogJudge::begin(const LoggedScene& logged) {
    logged_ = &logged;
    judge_.start(
        logged.scene,
        {logged.declared.tolerance, logged.scene.physics.step, skip_, {}, logged.traced_from.empty()},
        outcome_);
    leg_collisions_ = {};
    // Enough for an overlap to be seen to last, unless each frame is a crowd.
    moments_.assign(logged.scene.balls.size() <= 2000 ? 80 : 8, {});
    opened_ = 0;
    noted_ = {};
    due_.clear();
}

void LogJudge::line(std::string_view text, bool opens) {
    if (opens) {
        report_findings(false);
        moments_[opened_++ % moments_.size()].clear();
    }
    if (opened_ > 0) moments_[(opened_ - 1) % moments_.size()].append(text).push_back('\n');
}

void LogJudge::legs(double time, const Motion& motion) {
    for (const Touch& touch : motion.touches) {
        ++(touch.other.is_wall() ? leg_collisions_.wall : leg_collisions_.ball);
    }
    if (!judge_.is_done()) judge_.legs(time, motion);
    note_findings();
}

void LogJudge::frame(const Frame& frame) {
    // A game goes on after a state that made no sense, and so does judging.
    judge_.frame({frame.time, judge_.is_done() ? 0 : frame.span, frame.balls, frame.blur});
    note_findings();
}

void LogJudge::note_findings() {
    const std::uint64_t moment = opened_ + moments_.size() / 8;
    for (auto& first = noted_.first; first < outcome_.findings.size(); ++first) {
        if (on_news) on_news(outcome_.findings[first]);
        due_.push_back({moment, true, first});
    }
    while (on_other && noted_.second < outcome_.others.size()) {
        due_.push_back({moment, false, noted_.second++});
    }
}

void LogJudge::report_findings(bool all) {
    note_findings();
    for (; !due_.empty() && (all || due_.front().moment <= opened_); due_.pop_front()) {
        std::string text = logged_->header + '\n';
        for (auto i = opened_ - std::min<std::uint64_t>(opened_, moments_.size()); i < opened_; ++i) {
            text += moments_[i % moments_.size()];
        }
        const auto [moment, is_first, place] = due_.front();
        is_first ? on_finding_(*logged_, outcome_.findings[place], text)
                 : on_other(*logged_, outcome_.others[place], text);
    }
}

void LogJudge::end() {
    if (logged_->frames == 0) return;
    judge_.finish();
    report_findings(true);
    outcome_.time = logged_->time;
    outcome_.balls.assign(judge_.balls().begin(), judge_.balls().end());
    for (BallState& ball : outcome_.balls) {
        if (ball.sunk) ball = {.sunk = true};
    }
    outcome_.collisions = judge_.collisions() + leg_collisions_;
    outcome_.digest = digest_of(outcome_.time, outcome_.balls);
    forget_counts(outcome_, skip_);
    std::vector<std::string> unjudged = logged_->unjudged;
    if (judge_.balls_taken() > 0 && logged_->traced_from.empty()) {
        unjudged.push_back("A ball left play away from any pocket " + counted(judge_.balls_taken(), "time") +
                           ", which was taken for the game's doing.");
    }
    on_scene_(*logged_, outcome_, unjudged);
}

}  // namespace carom
