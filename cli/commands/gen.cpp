#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/options.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/props/files/scene_file.hpp>
#include <carom/props/search/workers/remote_player.hpp>

#include <fmt/format.h>

namespace carom {
namespace {

struct GenRequest {
    EngineSpec engine;
    TableChoice tables;
    std::uint64_t seed = 1;
};

Exit print_table(const GenRequest& request) {
    if (request.tables.families.size() != 1) throw InputError("--family: name exactly one family");
    const Brief brief = brief_for(request.tables, RemotePlayer(request.engine).declaration());
    const Family& family = *choose_families(request.tables.families, brief).front();
    Scene scene = deal_table(family, request.seed, brief);
    scene.name = fmt::format("{} {}", family.name, request.seed);
    print_raw(scene_text(scene));
    return Exit::held;
}

}  // namespace

Command gen_command() {
    const auto request = std::make_shared<GenRequest>();
    Option family = required(family_option(request->tables));
    family.value = "F";
    family.help = "The kind of table";
    return {.name = "gen",
            .about = "Print one seeded table as a scene",
            .examples =
                "  carom gen --family pool --seed 7 > pool-7.json\n"
                "  carom gen --family mixed --seed 7 --engine step    the table as that engine gets it",
            .options = {family, required(seed_option(request->seed)), engine_option(request->engine),
                        timeout_option(request->engine), table_option(request->tables),
                        max_speed_option(request->tables)},
            .run = [request] { return print_table(*request); }};
}

}  // namespace carom
