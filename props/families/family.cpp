#include <carom/props/families/family.hpp>

#include <carom/props/families/dealer.hpp>

#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace carom {

// The build lists the files in `all/`.
#define CAROM_FAMILY(name) extern const Family name##_family;
#include "family_list.inc"
#undef CAROM_FAMILY

std::span<const Family* const> all_families() {
#define CAROM_FAMILY(name) &name##_family,
    static constexpr std::array families{
#include "family_list.inc"
    };
#undef CAROM_FAMILY
    return families;
}

const Family* family_named(std::string_view name) {
    for (const Family* family : all_families()) {
        if (family->name == name) return family;
    }
    return nullptr;
}

std::optional<std::string> why_unsuited(const Family& family, const Brief& brief) {
    if (given_table(brief) != nullptr) {
        if (family.fits_any_table) return std::nullopt;
        return fmt::format("The family {} builds its own table, so it can't be played on a given one.",
                           family.name);
    }
    for (std::size_t i = 0; i < feature_names.size(); ++i) {
        if (family.needs.has(Feature(i)) && !brief.engine.supports.has(Feature(i))) {
            return fmt::format("The family {} needs {}, which {} doesn't support.", family.name,
                               feature_names[i], brief.engine.name);
        }
    }
    return std::nullopt;
}

bool runs_by_default(const Family& family, const Brief& brief) {
    return !why_unsuited(family, brief) &&
           (!family.beyond_stepping || brief.engine.supports.has(Feature::continuous));
}

void deal_table(const Family& family, std::uint64_t seed, const Brief& brief, Scene& scene) {
    Dealer dealer(Random(seed, XXH3_64bits(family.name.data(), family.name.size())), seed, brief, scene);
    family.deal(dealer);
    dealer.finish();
}

}  // namespace carom
