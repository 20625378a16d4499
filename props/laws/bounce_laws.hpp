#pragma once

#include <carom/props/model/outcome.hpp>

#include <span>

namespace carom {

/// A law of the four bounce functions. RapidCheck and libFuzzer both search for a scene that breaks it.
struct BounceLaw {
    std::string_view name;
    std::string_view about;
    Property property;  ///< The nearest of the checks that a whole scene gets.
    /// Applies the functions to the first two balls and the boxes, along the line of centres.
    bool (*holds)(const Scene& scene);
};

std::span<const BounceLaw> all_bounce_laws();

/// Nothing if the law holds, or if the scene has only one ball.
std::optional<Finding> breach_of(const BounceLaw& law, const Scene& scene);

}  // namespace carom
