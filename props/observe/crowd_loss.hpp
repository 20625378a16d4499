#pragma once

#include <carom/props/checks/facts.hpp>
#include <carom/props/observe/crowd_impulses.hpp>

namespace carom {

/// Works out what a crowd's restitutions do with the impulses that explain it.
struct CrowdLoss {
    using Extent = CrowdImpulses::Extent;

    /// The kinetic energy that they take with the fitted impulses, at most, if each contact bounces in full.
    [[nodiscard]] double due() const;
    /// The most that they take in any order: with the impulses of one extent, and the speeds that those of
    /// another turn round.
    [[nodiscard]] double most(Extent of_impulses, Extent of_speeds) const;
    /// A contact that rebounds further from its restitution than the impulses at the others can explain.
    [[nodiscard]] std::optional<LoneImpact> stray(Extent extent) const;

    const FrameScene& frame;
    const Group& group;
    std::span<const CrowdContact> contacts;
    CrowdImpulses& impulses;
};

}  // namespace carom
