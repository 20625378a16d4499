#pragma once

#include <carom/props/laws/law.hpp>

#include <rapidcheck.h>

namespace carom {

/// Valid scenes of that setting, within what the engine declares. The engine must outlive the generator.
rc::Gen<Scene> scenes_for(Setting setting, const Declaration& engine);

}  // namespace carom
