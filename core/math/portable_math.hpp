#pragma once

// The C library's exp and log differ in their last bits between machines. These use only arithmetic that
// IEEE 754 fixes, and are good to a few units in the last place.
namespace carom {

double portable_exp(double x);
/// exp(x) - 1, without the loss of digits near zero.
double portable_expm1(double x);
/// For finite `x` above zero.
double portable_log(double x);
/// log(1 + x), without the loss of digits near zero.
double portable_log1p(double x);

}  // namespace carom
