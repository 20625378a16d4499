#pragma once

#include <carom/cli/run/request.hpp>

namespace carom {

/// All of `carom run`: the kept scenes, the batch, confirming and shrinking, and the reports.
Exit run_batch(const RunRequest& request);

}  // namespace carom
