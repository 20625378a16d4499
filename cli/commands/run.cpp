#include <carom/cli/commands/commands.hpp>
#include <carom/cli/options/setup_check.hpp>
#include <carom/cli/run/request.hpp>

namespace carom {
namespace {

std::vector<Option> run_options(RunRequest& request) {
    return {
        engine_option(request.engine),
        family_option(request.tables),
        skip_family_option(request.tables),
        table_option(request.tables),
        seeds_option(request.seeds),
        seconds_option("--time", "Go on through the seeds until the time is up, such as 30s or 2h",
                       request.seconds),
        max_speed_option(request.tables),
        skip_option(request.skip),
        accept_option(request.accepted),
        once_option(request.once),
        timeout_option(request.engine),
        jobs_option(request.jobs),
        {"--shard", "I/N", "Play part I of N, from 1; carom merge joins the parts",
         [&request](const std::string& text) { request.shard = parse_shard(text); }},
        flag_option("--fail-fast", "Stop at the first finding", request.fail_fast),
        flag_option("--no-shrink", "Save failing tables as they were dealt", request.no_shrink),
        no_setup_check_option(request.no_setup_check),
        out_option(request.to.out),
        counts_option(request.to.counts),
        json_option(request.to.json),
        junit_option(request.to.junit),
        paths_option("--regressions", "Replay these scenes, or folders of them, first", request.regressions),
        path_option("--baseline", "FILE", "Fail only on what differs from this recorded run",
                    request.baseline),
        flag_option("--update-baseline", "Record this run as the baseline", request.update_baseline),
        flag_option("--ignore-motion",
                    "Let tables end differently from the baseline, if no check newly fails",
                    request.ignore_motion),
    };
}

}  // namespace

Command run_command() {
    const auto request = std::make_shared<RunRequest>();
    return {
        .name = "run",
        .about = "Play seeded tables under every check, shrink what fails, and save it",
        .examples =
            "  carom run                                       a few seconds of every family, from seed 1\n"
            "  carom run --engine step --max-speed 20000       see a stepping solver tunnel\n"
            "  carom run --engine 'exec:node my-engine.js'     test your own engine\n"
            "  carom run --family pool --seeds 1..1000000",
        .options = run_options(*request),
        .run = [request] { return run_batch(*request); }};
}

}  // namespace carom
