#include <carom/props/logs/log_bugs.hpp>

#include <carom/props/search/bugs/constants.hpp>
#include <carom/props/search/bugs/diagnose.hpp>

namespace carom {
namespace {

/// A log can't be cut down to its guilty balls, so this is more than a shrunk scene may have.
constexpr std::size_t most_balls_measured = 24;

struct LogRecorder final : LogWatcher {
    explicit LogRecorder(Skips skipped) : skip(skipped) {}

    void begin(const LoggedScene& logged) override {
        motion.emplace_back(
            logged.scene, Judge::Terms{logged.declared.tolerance, logged.scene.physics.step, skip, {}, true});
    }
    void legs(double time, const Motion& legs) override { motion.back().legs(time, legs); }
    void frame(const Frame& frame) override { motion.back().frame(frame); }
    void shot(double time, Index ball, const BallState& state) override {
        motion.back().shot(time, ball, state);
    }

    Skips skip;
    std::vector<Recording> motion;
};

}  // namespace

void LogBugs::note(const Finding& finding, const std::string& moments) {
    if (!evidence_.contains(finding.signature)) evidence_[finding.signature] = {moments};
}

void LogBugs::add(const LoggedScene& logged, const Outcome& outcome) {
    add_findings(buckets_, outcome, "", scenes_, infinity);
    for (const auto& [signature, bucket] : buckets_) {
        if (bucket.seed == scenes_) {
            evidence_[signature].alongside =
                mechanisms_alongside(outcome, bucket.finding, logged.scene.physics.step);
        }
    }
    ++scenes_;
}

std::vector<Bug> LogBugs::bugs() {
    return find_bugs(buckets_, [&](const Bucket& bucket) {
        const Evidence& evidence = evidence_.at(bucket.finding.signature);
        Diagnosis diagnosis = at_first_sight({}, bucket.finding);
        diagnosis.alongside = evidence.alongside;
        LogRecorder recorder(skip_);
        read_log_text(evidence.moments, recorder);
        if (recorder.motion.front().scene.balls.size() <= most_balls_measured) {
            measure(recorder.motion, true, diagnosis);
        }
        return diagnosis;
    });
}

}  // namespace carom
