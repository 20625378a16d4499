#pragma once

#include <carom/core/exact/active_set.hpp>
#include <carom/core/exact/contact.hpp>

namespace carom::exact {

/// Balls joined by contacts, and the least impulses that make each contact part as fast as it should.
class ContactNetwork {
  public:
    struct Member {
        Index ball = 0;
        double give = 0;  ///< One over its mass.
        Vec2 value;       ///< The velocity or acceleration being solved for.
    };

    struct Link {
        Meeting meeting;
        Index a = 0;         ///< Members.
        Index b = no_index;  ///< None for a wall.
        double target = 0;   ///< The least rate of parting wanted.
        double impulse = 0;
    };

    void clear() {
        members.clear();
        links.clear();
    }

    std::vector<Member> members;
    std::vector<Link> links;

  protected:
    /// Whether it can be solved directly, however narrow its wedges or unequal its masses.
    [[nodiscard]] bool is_small() const { return members.size() <= 40; }
    [[nodiscard]] double parting(const Link& link) const;
    [[nodiscard]] bool meets_targets(double creep) const;
    /// Since the values were remembered, and beyond rounding.
    [[nodiscard]] double energy_gain() const;

    void push(const Link& link, double impulse);
    void remember();
    void restore();
    /// `restore`, and no impulse.
    void start_over();
    /// Brings every link from the remembered values to its target. Returns whether the impulses settled.
    bool project(double creep);
    /// Goes on from the present impulses. Returns whether they settled.
    bool sweep(double creep, std::size_t sweeps, double relaxation = 1);

    std::vector<Vec2> before_;

  private:
    [[nodiscard]] double give_of(const Link& link) const;
    /// A correction up to this is rounding, and too small to make an event.
    [[nodiscard]] double noise_of(const Link& link, double creep) const;
    bool project_directly(double creep);

    ActiveSet active_set_;
};

}  // namespace carom::exact
