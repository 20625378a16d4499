#include <carom/props/families/family.hpp>

#include <carom/core/scene/transform.hpp>
#include <carom/props/families/dealer.hpp>
#include <carom/props/families/given_table.hpp>
#include <carom/props/model/errors.hpp>

#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace carom {

// The build lists the files in `all/`.
#define CAROM_FAMILY(name) extern const Family name##_family;
#include "family_list.inc"
#undef CAROM_FAMILY

namespace {

double scale_for(const Brief& brief) { return given_table(brief) ? scale_of(*given_table(brief)) : 1; }

/// As many radii a second as on a table in pixels; but enough to cross a vast table, if the engine can't
/// tunnel.
double speed_for(const Scene& table, const Declaration& engine) {
    const double speed = default_max_speed * scale_of(table);
    const Vec2 span = size(floor_of(table));
    const double width = std::max(span.x, span.y);
    const bool vast = engine.supports.has(Feature::continuous) && wall_count(table) > 0 && width > 4 * speed;
    return vast ? std::ldexp(speed, std::ilogb(width / speed)) : speed;
}

void deal_in_pixels(const Family& family, std::uint64_t seed, const Brief& brief, Scene& scene) {
    Dealer dealer(Random(seed, XXH3_64bits(family.name.data(), family.name.size())), seed, brief, scene);
    family.deal(dealer);
    dealer.finish();
}

}  // namespace

Brief brief_of(const Declaration& engine, std::optional<Scene> table, std::optional<double> max_speed) {
    Brief brief{engine, std::move(table)};
    if (const Scene* given = given_table(brief); given && !max_speed) {
        // An engine's own figure is for its own units, which needn't be those of the user's table.
        const double suited = speed_for(*given, engine);
        const bool other_units = brief.table && scale_of(*given) < 1 && engine.max_speed > 20 * suited;
        if (engine.max_speed == default_max_speed || other_units) max_speed = suited;
    }
    brief.engine.max_speed = max_speed.value_or(engine.max_speed);
    if (const auto why = why_absurd(brief.engine)) {
        throw InputError(fmt::format("with shots of up to {:.4g}, what {} declares checks too little: {}",
                                     brief.engine.max_speed, engine.name, *why));
    }
    if (const Scene* given = given_table(brief); given && !given->bounds) {
        brief.assumed_bounds = bounds_of(*given, brief.table ? Owner::user : Owner::game);
    }
    return brief;
}

int version_of(const Family& family, const Brief& brief) {
    // Scaling gave these tables a version of their own, and left those in pixels as they were.
    return family.version + int(scale_for(brief) != 1);
}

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
    Features missing = family.needs;
    missing.bits &= ~brief.engine.supports.bits;
    if (missing.empty()) return std::nullopt;
    return fmt::format("The family {} needs {}, which {} doesn't support.", family.name,
                       names_of(missing).front(), brief.engine.name);
}

bool runs_by_default(const Family& family, const Brief& brief) {
    if (!given_table(brief) && (family.for_given_tables || (family.for_frames && brief.engine.exact))) {
        return false;
    }
    return !why_unsuited(family, brief) &&
           (!family.beyond_stepping || brief.engine.supports.has(Feature::continuous));
}

std::vector<const Family*> choose_families(std::span<const Family* const> named, const Brief& brief,
                                           std::span<const Family* const> left_out) {
    std::vector<const Family*> families;
    for (const Family* family : all_families()) {
        if (std::count(left_out.begin(), left_out.end(), family) > 0) continue;
        const bool is_named = std::count(named.begin(), named.end(), family) > 0;
        if (const auto why = is_named ? why_unsuited(*family, brief) : std::nullopt) {
            throw InputError(fmt::format("family {}: {}", family->name, *why));
        }
        if (is_named || (named.empty() && runs_by_default(*family, brief))) families.push_back(family);
    }
    if (families.empty()) throw InputError(fmt::format("no family is left that suits {}", brief.engine.name));
    return families;
}

void deal_table(const Family& family, std::uint64_t seed, const Brief& brief, Scene& scene) {
    const double scale = scale_for(brief);
    if (scale == 1) return deal_in_pixels(family, seed, brief, scene);
    Brief scaled = brief;
    scaled.engine.max_speed /= scale;
    (brief.table ? scaled.table : scaled.engine.table) =
        transformed(*given_table(brief), {.scale = 1 / scale});
    if (auto& box = scaled.assumed_bounds) box = Box{box->min / scale, box->max / scale};
    deal_in_pixels(family, seed, scaled, scene);
    scene = transformed(std::move(scene), {.scale = scale});
}

}  // namespace carom
