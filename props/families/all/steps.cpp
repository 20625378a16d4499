#include <carom/props/families/busy_stage.hpp>

namespace carom {
namespace {

void deal_steps(Dealer& dealer) {
    Random& random = dealer.random;

    const double usual = dealer.frame();
    const double step = dealer.step(1.0 / random.pick({30, 50, 60, 100, 120, 144, 500, 1000, 2000}));
    lay_busy_table(dealer, std::min(1.0, usual / step));
}

}  // namespace

extern const Family steps_family{
    .name = "steps",
    .about = "Steps from a thirtieth of a second to a two-thousandth, with speeds to suit",
    .for_frames = true,
    .deal = deal_steps};

}  // namespace carom
