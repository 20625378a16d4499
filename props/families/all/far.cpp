#include <carom/core/scene/transform.hpp>
#include <carom/props/families/busy_stage.hpp>

namespace carom {
namespace {

void deal_far(Dealer& dealer) {
    Random& random = dealer.random;

    lay_busy_table(dealer);
    const auto any_place = [&] {
        const double sign = random.pick({1, -1, 0});
        return sign * (random.chance(0.5) ? std::ldexp(1, random.integer(8, std::ilogb(dealer.farthest())))
                                          : random.spread(300, dealer.farthest()));
    };
    const Vec2 middle{any_place(), any_place()};
    dealer.finish();
    dealer.scene() = transformed(std::move(dealer.scene()), {.shift = middle - centre(dealer.floor())});
}

}  // namespace

extern const Family far_family{
    .name = "far",
    .about = "A table far from the origin, on either side of it, or across a power of two",
    .for_frames = true,
    .deal = deal_far};

}  // namespace carom
