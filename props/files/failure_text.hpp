#pragma once

#include <carom/props/model/outcome.hpp>

#include <string>

namespace carom {

/// A failure as lines for a person, wherever it is shown.
struct FailureText {
    std::string headline;
    std::string message;
    std::string sequel;   ///< Whole lines: the engine's log, and what replaying and shrinking showed.
    std::string command;  ///< The next step.

    /// All but the headline, indented.
    [[nodiscard]] std::string details() const;
    [[nodiscard]] std::string whole() const { return headline + '\n' + details(); }
};

/// `where` follows "FAIL PROPERTY" in the headline, and `note` is a line for the sequel.
FailureText text_of(const Finding& finding, std::string_view where = "", const std::string& note = "",
                    std::string command = "");

/// "family pool, seeds 3, 8 (and 12 more tables)".
std::string tables_text(std::string_view family, std::uint64_t count,
                        const std::vector<std::uint64_t>& first_seeds);

}  // namespace carom
