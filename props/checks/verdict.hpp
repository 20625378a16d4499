#pragma once

#include <carom/core/scene/motion.hpp>
#include <carom/props/model/outcome.hpp>
#include <carom/props/model/tolerance.hpp>

#include <fmt/format.h>

#include <span>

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
};

/// Gathers what the checks make of one run of one scene.
class Verdict {
  public:
    void start(const Scene& scene, const Tolerance& tolerance, Skips skip, Outcome& outcome);

    /// Counts one use of a check, if it could have failed. Returns whether it failed, and that is still news.
    [[nodiscard]] bool exceeds(Property property, double seen, double allowed) {
        outcome_->checked[property] += int(allowed < infinity);
        outcome_->strain[property] = std::max(outcome_->strain[property], seen / allowed);
        return seen > allowed && is_open(property);
    }

    /// The same, for a check that has no tolerance.
    [[nodiscard]] bool breaks(Property property, bool broken) {
        ++outcome_->checked[property];
        return broken && is_open(property);
    }

    /// Counts uses of a check that plainly held.
    void pass(Property property, std::size_t times = 1) { outcome_->checked[property] += times; }

    /// Counts contacts, at which a ball could have gone too deep or through.
    void count_contacts(std::size_t count, bool fully_judged) {
        outcome_->contacts.add({count, fully_judged ? count : 0});
        pass(Property::overlap, count);
        pass(Property::tunnelling, count);
    }

    /// In `text`, {Who} and {who} name the culprits, {ball} and {other} the two of a pair, and {when} the
    /// time.
    template <class... Args>
    [[gnu::cold, gnu::noinline]] void fail(Property property, const Culprits& culprits, std::string_view text,
                                           Args... args) {
        if (!is_open(property) || (culprits.at_wall && closed_.at_walls.has(property)) ||
            (culprits.between_balls && closed_.between_balls.has(property))) {
            return;
        }
        const Words words = words_for(culprits);
        const auto capital = fmt::arg("Who", words.capital), plain = fmt::arg("who", words.plain),
                   ball = fmt::arg("ball", words.ball), other = fmt::arg("other", words.other),
                   when = fmt::arg("when", words.when);
        record(property, culprits,
               fmt::vformat(text, fmt::make_format_args(args..., capital, plain, ball, other, when)));
    }

    void add(Finding finding);

    [[nodiscard]] std::size_t findings() const { return outcome_->findings.size(); }
    /// Tells the findings after the first `known` which declaration would explain them.
    void advise(std::size_t known, std::string_view habit, std::string_view declaration);

    [[nodiscard]] bool is_open(Property property) const { return !closed_.has(property); }
    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] const Tolerance& tolerance() const { return tolerance_; }
    [[nodiscard]] double time() const { return base.time_at(s); }

    /// The moment being judged. For frames, `s` is seconds.
    TimeBase base;
    double s = 0;
    /// The state no longer makes sense, so the run ends.
    bool hopeless = false;

  private:
    struct Words {
        std::string capital, plain, ball, other, when;
    };

    [[nodiscard]] Words words_for(const Culprits& culprits) const;
    void record(Property property, const Culprits& culprits, std::string message);

    const Scene* scene_ = nullptr;
    Tolerance tolerance_;
    Outcome* outcome_ = nullptr;
    Skips closed_;  ///< Skipped, or failed already.
};

}  // namespace carom
