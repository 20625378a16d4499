#include <carom/props/files/disk.hpp>
#include <carom/props/files/json.hpp>
#include <carom/props/model/errors.hpp>
#include <carom/props/search/fuzz_report.hpp>

namespace carom {

void write_fuzz_report(const std::filesystem::path& path, const FuzzReport& report) {
    const Finding& finding = report.finding;
    write_file(path, json_text({{"format", 1},
                                {"property", name_of(finding.property)},
                                {"time", finding.time},
                                {"balls", finding.balls},
                                {"message", finding.message},
                                {"log", finding.log},
                                {"shrinking", report.shrinking},
                                {"file", report.file},
                                {"inputs", report.inputs}}));
}

FuzzReport read_fuzz_report(const std::filesystem::path& path) {
    try {
        const Json json = Json::parse(read_file(path, 1 << 24));
        const Finding finding{.property = property_named(json.at("property").get<std::string>()).value(),
                              .time = json.at("time"),
                              .balls = json.at("balls"),
                              .message = json.at("message"),
                              .log = json.at("log")};
        return {finding, json.at("shrinking"), json.at("file"), json.at("inputs")};
    } catch (const std::exception& error) {
        throw RunError(path.string() + ": not a fuzzer's report: " + error.what());
    }
}

}  // namespace carom
