#include <carom/props/families/choice.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

namespace carom {

std::vector<const Family*> choose_families(std::span<const Family* const> named, const Brief& brief) {
    std::vector<const Family*> families;
    for (const Family* family : all_families()) {
        const bool is_named = std::count(named.begin(), named.end(), family) > 0;
        if (const auto why = is_named ? why_unsuited(*family, brief) : std::nullopt) {
            throw InputError(fmt::format("family {}: {}", family->name, *why));
        }
        if (is_named || (named.empty() && runs_by_default(*family, brief))) families.push_back(family);
    }
    if (families.empty()) throw InputError(fmt::format("no family suits {}", brief.engine.name));
    return families;
}

}  // namespace carom
