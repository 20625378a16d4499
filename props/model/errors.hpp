#pragma once

#include <carom/props/model/property.hpp>

#include <stdexcept>
#include <string>
#include <utility>

namespace carom {

/// Bad usage or input: exit status 2. The message names the place, the cause and the mend.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The run could not be done, as when an engine won't start or the disk is full: exit status 3.
struct RunError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Thrown by an engine that died or stopped advancing. It ends the scene with a finding, and the engine
/// must work again after its next `load`.
struct EngineFailure : std::runtime_error {
    EngineFailure(Property failed, const std::string& message, std::string log_end = {})
        : std::runtime_error(message), property(failed), log(std::move(log_end)) {}

    Property property;  ///< `crash` or `hang`.
    std::string log;
};

}  // namespace carom
