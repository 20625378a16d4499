#pragma once

#include <carom/props/checks/facts.hpp>
#include <carom/props/observe/crowd_contact.hpp>
#include <carom/props/observe/frame_groups.hpp>

namespace carom {

struct FittedCrowd {
    CrowdedImpact impact;
    std::size_t pushing = 0;  ///< Contacts with an impulse.
    double due_loss = 0;      ///< At most, by restitution alone.
};

/// Works out how much energy the restitutions can take with these impulses, or with others that fit as well.
/// `slack` is the distance by which the fit may be off.
void bound_loss(const FrameScene& frame, const Group& group, std::span<const CrowdContact> contacts,
                double slack, FittedCrowd& fit);

}  // namespace carom
