#include <carom/props/play.hpp>

#include <carom/props/reruns/determinism.hpp>
#include <carom/props/reruns/expectation.hpp>
#include <carom/props/reruns/frame_rate.hpp>
#include <carom/props/reruns/symmetry.hpp>

namespace carom {

struct Player::Parts {
    explicit Parts(Engine& engine) : playthrough(engine), rerun(playthrough) {}

    void check_end(const Scene& scene, const PlayOptions& options) {
        // Playing again overwrites all that the run knows.
        Verdict verdict = playthrough.judge.verdict();
        verdict.state_of = nullptr;
        const double first_crowd = playthrough.judge.first_crowd();
        rerun.start(options);
        if (scene.expect) check_expectation(verdict, rerun, outcome);
        if (options.rerun) check_reruns(verdict, first_crowd, options);
        for (Finding death : rerun.deaths) {
            death.message += " That was when the scene, or one much like it, was played again.";
            verdict.add(std::move(death));
        }
    }

    void check_reruns(Verdict& verdict, double first_crowd, const PlayOptions& options) {
        const auto wanted = [&](Property property) {
            return verdict.is_open(property) && options.stop_at.value_or(property) == property;
        };
        // Past a broken law, an engine's answer is no longer the one lawful one.
        double trusted_until = first_crowd;
        for (const Finding& finding : outcome.findings) trusted_until = std::min(trusted_until, finding.time);
        const auto opening = opening_of(verdict.scene(), trusted_until, playthrough.dt);
        // An engine that doesn't repeat itself would fail the other two for that reason alone.
        if (verdict.is_open(Property::determinism)) check_determinism(verdict, rerun, outcome);
        if (find(outcome, Property::determinism) != nullptr) return;
        if (wanted(Property::frame_rate)) check_frame_rate(verdict, rerun, outcome, opening);
        if (wanted(Property::symmetry) && opening) check_symmetry(verdict, rerun, *opening);
    }

    Playthrough playthrough;
    Rerun rerun;
    Outcome outcome;
};

Player::Player(Engine& engine) : parts_(std::make_unique<Parts>(engine)) {}
Player::~Player() = default;

const Outcome& Player::play(const Scene& scene, const PlayOptions& options) {
    Playthrough& playthrough = parts_->playthrough;
    Outcome& outcome = parts_->outcome;
    playthrough.play(scene, options, Way::judged, outcome);
    if (!playthrough.cut_short() && (scene.expect || options.rerun)) parts_->check_end(scene, options);
    forget_counts(outcome, options.skip);
    return outcome;
}

}  // namespace carom
