#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/options.hpp>
#include <carom/cli/output/outputs.hpp>
#include <carom/cli/output/terminal.hpp>
#include <carom/cli/web/embedded.hpp>
#include <carom/cli/web/pages/pages.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/model/errors.hpp>

namespace carom {
namespace {

struct PlayRequest {
    std::filesystem::path output;
    std::optional<std::uint64_t> seed;
};

Exit write_table(const PlayRequest& request) {
    const std::filesystem::path output = web::page_path(request.output, "carom-table", ".js");
    const bool script = output.extension() == ".js";
    if (script && request.seed) {
        throw InputError("--seed: a script takes its seed from <carom-table seed=\"N\">");
    }
    if (web::embedded::table_element_js.empty()) {
        throw RunError(
            "this carom was built without a WebAssembly toolchain. Install clang-22, lld-22, wasi-libc, "
            "libc++-22-dev-wasm32 and libclang-rt-22-dev-wasm32 (Debian's names), then configure and build "
            "again; ci/quickstart does all of that");
    }
    claim({{output, script ? FileKind::table_script : FileKind::table_page}});
    write_file(output, script ? std::string(table_script_banner).append(web::embedded::table_element_js)
                              : web::table_page(request.seed));
    say("Wrote " + output.string());
    return Exit::held;
}

}  // namespace

Command play_command() {
    const auto request = std::make_shared<PlayRequest>();
    const Option seed{
        .names = "--seed",
        .value = "N",
        .help = "The first round's table (default: random at each visit)",
        .set = [request](const std::string& text) { request->seed = parse_whole(text, 0, max_seed); }};
    return {.name = "play",
            .about = "Write a page on which to play pool on the built-in solvers",
            .examples =
                "  carom play -o pool.html    open it in a browser; it needs no server\n"
                "  carom play -o table.js     defines <carom-table seed=\"7\"> for a page of your own",
            .options = {path_option("-o,--output", "FILE", "NAME.html or NAME.js (default: carom-table.html)",
                                    request->output),
                        seed},
            .run = [request] { return write_table(*request); }};
}

}  // namespace carom
