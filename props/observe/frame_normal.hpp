#pragma once

#include <carom/props/observe/frame_scene.hpp>

// Which normals an engine can lawfully have used for a contact in a frame.
namespace carom {

/// Whether free flight brings the two within `margin` in this frame or, for an engine that looks ahead, the
/// next.
bool free_paths_meet(const FrameScene& frame, const Encounter& encounter, double margin);

inline bool free_paths_meet(const FrameScene& frame, const Touch& touch) {
    const Encounter encounter = frame.encounter(touch);
    return free_paths_meet(frame, encounter, frame.margin(encounter));
}

/// Whether that holds for the ball and anything near it.
inline bool meets_anything(const FrameScene& frame, Index ball) {
    bool meets = false;
    frame.for_each_near(ball, [&](const Touch& touch) { meets = meets || free_paths_meet(frame, touch); });
    return meets;
}

/// Whether several walls show the ball a single flat face, as two boxes do at their seam.
bool form_one_face(const FrameScene& frame, std::span<const Touch> walls);

struct FittedNormal {
    Vec2 normal;
    double turn = 0;   ///< Radians that it may be off by.
    double range = 0;  ///< Radians over which the lawful ones lie.
};

/// The lawful normal that lies nearest to the line of `change`, which is known to within `slack`. Nothing if
/// the centre is inside the other, where any normal goes.
std::optional<FittedNormal> fit_normal(const FrameScene& frame, std::span<const Touch> touches, Vec2 change,
                                       double slack);

/// The two normals between which lie all that an engine can have used, if other contacts moved the pair
/// across the first normal by any length in the range `jostle`, and closer by `pressing`. Nothing if the
/// centre can have been inside the other.
std::optional<std::array<Vec2, 2>> outermost_normals(const FrameScene& frame, const Encounter& encounter,
                                                     Vec2 jostle, double pressing);

}  // namespace carom
