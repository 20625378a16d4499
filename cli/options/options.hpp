#pragma once

#include <carom/cli/options/command.hpp>
#include <carom/props/families/family.hpp>
#include <carom/props/files/parse.hpp>
#include <carom/props/model/property.hpp>
#include <carom/props/search/batch/seeds.hpp>
#include <carom/props/search/workers/engine_spec.hpp>

#include <filesystem>

// Each function makes an option that writes to its argument. `commands/gen.cpp` shows how they are used.
namespace carom {

Option flag_option(std::string names, std::string help, bool& target);
Option text_option(std::string names, std::string value, std::string help, std::string& target);
Option path_option(std::string names, std::string value, std::string help, std::filesystem::path& target);
Option paths_option(std::string names, std::string help, std::vector<std::filesystem::path>& target);
/// A whole number of at least 1.
Option count_option(std::string names, std::string help, std::uint64_t& target);
/// "500ms", "30s", "10m", "2h", "1h30m" or bare seconds.
Option seconds_option(std::string names, std::string help, double& target);

// The options that mean the same in every command.
Option engine_option(EngineSpec& target);
Option timeout_option(EngineSpec& target);
Option skip_option(Skips& target);
Option once_option(bool& target);
Option seed_option(std::uint64_t& target);
Option seeds_option(std::optional<SeedRange>& target);
Option jobs_option(unsigned& target);              ///< Also sets the default: every core.
Option out_option(std::filesystem::path& target);  ///< Also sets the default: carom-out.
Option json_option(bool& target);

/// What the user says about the tables to deal.
struct TableChoice {
    std::vector<const Family*> families;  ///< Empty: every family that suits the engine.
    std::vector<const Family*> left_out;
    std::filesystem::path table;
    std::optional<double> max_speed;
};

Option family_option(TableChoice& target);
Option skip_family_option(TableChoice& target);
Option table_option(TableChoice& target);
Option max_speed_option(TableChoice& target);

/// Reads `--table`, and throws `InputError` if the engine can't play it.
Brief brief_for(const TableChoice& choice, const Declaration& engine);
/// Reads a scene and, with a note, moves it to a game's table if that has been retuned since.
Scene read_scene_for(const std::filesystem::path& path, const Declaration& engine);
/// The same, and throws `InputError` if the engine can't play it.
Scene read_playable_scene(const std::filesystem::path& path, const Declaration& engine);

}  // namespace carom
