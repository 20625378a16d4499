#pragma once

#include <carom/props/geometry/cone_fit.hpp>
#include <carom/props/observe/crowd_loss.hpp>

namespace carom {

/// Asks whether any lawful impulses explain a group: contacts only push, along their normals, equally and
/// oppositely. The impulses that do then tell how much energy the restitutions take.
class FrameCrowd {
  public:
    /// `seen` has the group's loss and its slack. Nothing if a normal or a ball's end is unknown, or the
    /// group is too large.
    std::optional<FittedCrowd> fit(const FrameScene& frame, const Group& group, const CrowdedImpact& seen);

  private:
    /// Returns the distance that the frame's own errors can leave.
    double note_changes(const FrameScene& frame, const Group& group);
    /// Gives the contacts what was fitted to their rays. Returns the distance that their normals can leave.
    double note_impulses(const FrameScene& frame);
    /// The least and the most of a jostle that other contacts can pass on across the normal.
    [[nodiscard]] Vec2 shares_aside(const CrowdContact& contact) const;
    /// Whether the others push the pair together by as much as its gap.
    [[nodiscard]] bool can_be_driven_to(const FrameScene& frame, const Group& group,
                                        const CrowdContact& contact) const;
    /// Takes up the contacts that came within `gap`. Returns false if one has no normal.
    bool take_up(const FrameScene& frame, const Group& group, double gap, bool driven_only);
    [[nodiscard]] bool is_hemmed_in(double gap) const;
    bool may_jam(const FrameScene& frame, const Group& group);

    ConeFit cone_;
    std::vector<CrowdContact> contacts_;  ///< The closest first.
    std::span<CrowdContact> taken_;
    std::vector<std::size_t> owners_;  ///< By ray: its contact.
    std::vector<Index> places_;        ///< By ball: its place among the members.
};

}  // namespace carom
