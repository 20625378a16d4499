#pragma once

#include <carom/props/engines/outside/probe.hpp>

// The parts of the set-up check. Each takes `probe_table`, and returns sentences that name a mistake.
namespace carom {

std::optional<std::string> check_resting_ball(Engine& engine, const Scene& table);
std::optional<std::string> check_digits(Engine& engine, const Scene& table);
std::optional<std::string> check_slow_flight(Engine& engine, const Scene& table);
std::optional<std::string> check_table_drag(Engine& engine, const Scene& table);
std::optional<std::string> check_where_walls_are_met(Engine& engine, const Scene& table);
std::optional<std::string> check_where_balls_meet(Engine& engine, const Scene& table);
std::optional<std::string> check_masses(Engine& engine, const Scene& table);
std::optional<std::string> check_skin(Engine& engine, const Scene& table);

}  // namespace carom
