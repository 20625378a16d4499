#include <carom/cli/results/case.hpp>
#include <carom/props/files/disk.hpp>
#include <carom/props/files/text.hpp>
#include <carom/props/process/interrupt.hpp>

#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

namespace carom {
namespace {

void set_attribute(pugi::xml_node node, const char* name, std::string_view text) {
    node.append_attribute(name) = printable(text).c_str();
}

void raise_count(pugi::xml_node suite, const char* name) {
    for (const pugi::xml_node node : {suite, suite.parent()}) {
        pugi::xml_attribute count = node.attribute(name);
        count = count.as_uint() + 1;
    }
}

pugi::xml_node add_counted(pugi::xml_node parent, const char* element, std::string_view name) {
    pugi::xml_node node = parent.append_child(element);
    set_attribute(node, "name", name);
    for (const char* count : {"tests", "failures", "errors", "time"}) node.append_attribute(count) = 0;
    return node;
}

pugi::xml_node add_case(pugi::xml_node suite, const Case& result) {
    pugi::xml_node test = suite.append_child("testcase");
    set_attribute(test, "classname", "carom." + result.group);
    set_attribute(test, "name", result.name);
    set_attribute(test, "time", fmt::format("{:.3f}", result.seconds));
    suite.attribute("time") =
        fmt::format("{:.3f}", suite.attribute("time").as_double() + result.seconds).c_str();
    raise_count(suite, "tests");
    if (result.state == Case::State::skipped) {
        set_attribute(test.append_child("skipped"), "message", result.text.headline);
        raise_count(suite, "skipped");
    } else if (result.state == Case::State::failed) {
        const pugi::xml_node failure = test.append_child("failure");
        set_attribute(failure, "message", result.text.message);
        set_attribute(failure, "type", result.name);
        failure.text() = printable(result.text.whole()).c_str();
        raise_count(suite, "failures");
    }
    return test;
}

void write_junit(const std::filesystem::path& path, const std::vector<Case>& cases, std::string_view engine,
                 double seconds, bool finished) {
    pugi::xml_document document;
    const pugi::xml_node root =
        add_counted(document.root(), "testsuites", fmt::format("carom on {}", engine));
    root.attribute("time") = fmt::format("{:.3f}", seconds).c_str();
    std::map<std::string, pugi::xml_node> suites;
    const auto suite_of = [&](const std::string& group) {
        pugi::xml_node& suite = suites[group];
        if (suite.empty()) (suite = add_counted(root, "testsuite", group)).append_attribute("skipped") = 0;
        return suite;
    };
    if (!finished) {
        set_attribute(add_case(suite_of("run"), {"run", "finished"}).append_child("error"), "message",
                      "The run didn't finish: it was interrupted, or could not be done. Its log says why.");
        raise_count(suite_of("run"), "errors");
    }
    for (const Case& result : cases) add_case(suite_of(result.group), result);
    std::ostringstream text;
    document.save(text, "  ");
    write_file(path, text.str());
}

}  // namespace

void start_junit(const std::filesystem::path& path, std::string_view engine) {
    if (!path.empty() && !is_stream(path)) write_junit(path, {}, engine, 0, false);
}

void finish_junit(const std::filesystem::path& path, const std::vector<Case>& cases, std::string_view engine,
                  double seconds) {
    if (!path.empty()) write_junit(path, cases, engine, seconds, !interrupted());
}

}  // namespace carom
