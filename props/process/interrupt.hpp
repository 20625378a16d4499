#pragma once

namespace carom {

/// Thrown out of any wait for a worker once the user has asked to stop: exit status 130.
struct Interrupted {};

/// From now on SIGINT, SIGTERM and SIGHUP set `interrupted()`, and a later one ends the program.
void catch_interrupts();

bool interrupted();

/// Seconds on a steady clock, from an arbitrary start.
double seconds_now();

}  // namespace carom
