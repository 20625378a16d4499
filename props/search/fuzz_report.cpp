#include <carom/props/files/disk.hpp>
#include <carom/props/files/json.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/search/batch/finding_json.hpp>
#include <carom/props/search/fuzz_report.hpp>

namespace carom {

void write_fuzz_report(const std::filesystem::path& path, const FuzzReport& report) {
    Json json = finding_json(report.finding);
    json.update(
        {{"format", 1}, {"shrinking", report.shrinking}, {"file", report.file}, {"inputs", report.inputs}});
    write_file(path, json_text(json));
}

FuzzReport read_fuzz_report(const std::filesystem::path& path) {
    try {
        const Json json = Json::parse(read_file(path, 1 << 24));
        return {stored_finding(json), json.at("shrinking"), json.at("file"), json.at("inputs")};
    } catch (const std::exception& error) {
        throw RunError(path.string() + ": not a fuzzer's report: " + error.what());
    }
}

}  // namespace carom
