#pragma once

#include <carom/props/observe/crowd_loss.hpp>

namespace carom {

struct FittedCrowd {
    CrowdedImpact impact;
    std::size_t pushing = 0;  ///< Contacts with an impulse.
    double due_loss = 0;      ///< At most, by restitution alone.
};

/// Asks whether any lawful impulses explain a group: contacts only push, along their normals, equally and
/// oppositely. The impulses that do then tell how much energy the restitutions take.
class FrameCrowd {
  public:
    /// `seen` has the group's loss and its slack. Nothing if a normal is unknown, or the group is too large.
    std::optional<FittedCrowd> fit(const FrameScene& frame, const Group& group, const CrowdedImpact& seen);
    /// Whether the walls within `gap` lie on no one side of the latest group.
    [[nodiscard]] bool is_hemmed_in(double gap) const;

  private:
    void list_contacts(const FrameScene& frame, const Group& group);
    /// Fits impulses to the nearest contacts that explain the group, and returns the gap within which they
    /// lie.
    std::optional<double> explain(const FrameScene& frame, const Group& group, CrowdedImpact& impact);
    /// Lets off what any other impulses that fit, at any of the contacts, could have done.
    void doubt(const FrameScene& frame, const Group& group, double gap, CrowdedImpact& impact);
    /// The least and the most that other contacts can move it across its normal.
    [[nodiscard]] Vec2 way_aside(const Scene& scene, const Group& group, const CrowdContact& contact) const;
    /// The most that a push out of another's old overlap moves the pair together.
    [[nodiscard]] double mended_towards(const CrowdContact& contact) const;
    /// Whether the others push the pair together by as much as its gap.
    [[nodiscard]] bool can_be_driven_to(const FrameScene& frame, const Group& group,
                                        const CrowdContact& contact) const;
    /// Takes up the contacts that came within `gap`, and those within `driven_gap` that can be driven
    /// together. Returns false if one has no normal.
    bool take_up(const FrameScene& frame, const Group& group, double gap, double driven_gap);
    bool may_jam(const FrameScene& frame, const Group& group, double gap);

    CrowdImpulses impulses_;
    std::vector<CrowdContact> contacts_;  ///< The closest first.
    std::span<CrowdContact> taken_;
};

}  // namespace carom
