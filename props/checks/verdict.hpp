#pragma once

#include <carom/core/scene/motion.hpp>
#include <carom/props/checks/circumstances.hpp>
#include <carom/props/model/outcome.hpp>
#include <carom/props/model/tolerance.hpp>

#include <fmt/format.h>

#include <bitset>
#include <span>
#include <utility>

namespace carom {

/// Who a finding is about.
struct Culprits {
    Culprits() = default;
    Culprits(Index ball) : touch{ball} {}
    Culprits(const Touch& pair) : touch(pair), at_wall(!pair.other.is_ball()), between_balls(!at_wall) {}
    Culprits(std::span<const Index> balls, bool walled)
        : group(balls), at_wall(walled), between_balls(balls.size() > 1) {}

    Touch touch;
    std::span<const Index> group;
    bool at_wall = false;
    bool between_balls = false;
    Vec2 error;  ///< How far the velocity of the first of them is off, if that is known.

    [[nodiscard]] Culprits off_by(Vec2 velocity) const {
        Culprits culprits = *this;
        culprits.error = velocity;
        return culprits;
    }
};

/// Gathers what the checks make of one run of one scene.
class Verdict {
  public:
    /// How many findings there were at some moment.
    using Mark = std::pair<std::size_t, std::size_t>;

    void start(const Scene& scene, const Tolerance& tolerance, Skips skip, Outcome& outcome);

    /// Counts one use of a check, if it could have failed. Returns whether it failed.
    [[nodiscard]] bool exceeds(Property property, double seen, double allowed) {
        outcome_->checked[property] += int(allowed < infinity);
        outcome_->strain[property] = std::max(outcome_->strain[property], seen / allowed);
        if (!(seen > allowed)) return false;
        excess_ = seen / allowed;
        return true;
    }

    /// The same, for a check that has no tolerance.
    [[nodiscard]] bool breaks(Property property, bool broken) {
        ++outcome_->checked[property];
        return broken;
    }

    /// Counts uses of a check that plainly held.
    void pass(Property property, std::size_t times = 1) { outcome_->checked[property] += times; }

    /// Counts contacts, at which a ball could have gone too deep or through.
    void count_contacts(std::size_t count, bool fully_judged) {
        outcome_->contacts.add({count, fully_judged ? count : 0});
        pass(Property::overlap, count);
        pass(Property::tunnelling, count);
    }

    /// Keeps the finding, if it is the first of its kind. In `text`, {Who} and {who} name the culprits,
    /// {ball} and {other} the two of a pair, and {when} the time.
    template <class... Args>
    [[gnu::cold, gnu::noinline]] void fail(Breach breach, const Culprits& culprits, std::string_view text,
                                           Args... args) {
        const double excess = std::exchange(excess_, infinity);
        if (!take_as_news(breach, culprits)) return;
        const Words words = words_for(culprits);
        const auto capital = fmt::arg("Who", words.capital), plain = fmt::arg("who", words.plain),
                   ball = fmt::arg("ball", words.ball), other = fmt::arg("other", words.other),
                   when = fmt::arg("when", words.when);
        record(breach, culprits, excess,
               fmt::vformat(text, fmt::make_format_args(args..., capital, plain, ball, other, when)));
    }

    /// For the death of the engine.
    void add(Finding finding);

    [[nodiscard]] Mark findings() const { return {outcome_->findings.size(), outcome_->others.size()}; }
    [[nodiscard]] Finding* latest() {
        return outcome_->findings.empty() ? nullptr : &outcome_->findings.back();
    }
    /// Tells the findings since `known` which declaration would explain them.
    void advise(Mark known, std::string_view habit, std::string_view declaration);

    void note_shot(double time, Index ball) { last_shot_ = {ball, time}; }
    /// Seconds since any ball was last given its state from outside.
    [[nodiscard]] double since_shot() const { return time() - last_shot_.second; }

    /// Whether the property is wanted, and hasn't failed.
    [[nodiscard]] bool is_open(Property property) const { return !closed_.has(property); }
    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] const Tolerance& tolerance() const { return tolerance_; }
    [[nodiscard]] double time() const { return base.time_at(s); }

    /// The moment being judged. For frames, `s` is seconds.
    TimeBase base;
    double s = 0;
    /// Each ball just before that moment, or where it was last seen. The observer gives it.
    StateOf state_of;
    double step = 0;  ///< Seconds in the frame, if there are frames.
    /// The state no longer makes sense, so the run ends.
    bool hopeless = false;

  private:
    struct Words {
        std::string capital, plain, ball, other, when;
    };

    bool take_as_news(Breach breach, const Culprits& culprits);
    [[nodiscard]] Words words_for(const Culprits& culprits) const;
    [[nodiscard]] bool was_just_shot(std::span<const Index> balls) const;
    [[nodiscard]] std::string remarks_on(const Finding& finding, Vec2 error) const;
    void record(Breach breach, const Culprits& culprits, double excess, std::string message);

    const Scene* scene_ = nullptr;
    Tolerance tolerance_;
    Outcome* outcome_ = nullptr;
    Skips skip_;
    Properties closed_;  ///< Skipped, or failed already.
    /// By breach, by site, and by whether it was at a corner.
    std::bitset<all_breaches.size() * site_names.size() * 2> seen_;
    double excess_ = infinity;  ///< Of the check that has just failed.
    std::pair<Index, double> last_shot_;
};

}  // namespace carom
