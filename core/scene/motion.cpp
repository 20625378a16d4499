#include <carom/core/scene/motion.hpp>

#include <carom/core/math/portable_math.hpp>

namespace carom {

double TimeBase::time_at(double s) const {
    return start + (drag > 0 && s > 0 ? -portable_log1p(-drag * s) / drag : s);
}

double TimeBase::s_at(double time) const {
    return drag > 0 ? -portable_expm1(-drag * (time - start)) / drag : time - start;
}

}  // namespace carom
