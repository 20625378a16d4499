#pragma once

#include <carom/props/search/bugs/bug.hpp>
#include <carom/props/search/shrink/shrink.hpp>

namespace carom {

/// Shrinks a failing table, and varies what is left to find what the failure needs and what explains it.
Diagnosis diagnose(const Scene& table, const Finding& finding, const Declaration& engine,
                   const PlayScene& play, ShrinkOptions options);

/// The same in a new process, which first plays the table again. Throws `Interrupted`.
Diagnosis diagnose(const Scene& table, const Finding& finding, const EngineSpec& engine,
                   ShrinkOptions options);

/// The diagnosis with the table in place of its scene, for a user who wants nothing shrunk.
Diagnosis as_dealt(Diagnosis diagnosis, Scene table, const Finding& finding);

/// See `Diagnosis::alongside`.
EnumSet<Mechanism> mechanisms_alongside(const Outcome& outcome, const Finding& finding, double step);

/// All that is known without playing anything.
Diagnosis at_first_sight(Scene scene, const Finding& finding);

}  // namespace carom
