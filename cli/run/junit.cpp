#include <carom/cli/run/case.hpp>
#include <carom/props/files/text.hpp>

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
    for (const char* count : {"tests", "failures", "errors"}) node.append_attribute(count) = 0;
    return node;
}

void add_case(pugi::xml_node suite, const Case& result) {
    pugi::xml_node test = suite.append_child("testcase");
    set_attribute(test, "classname", "carom." + result.group);
    set_attribute(test, "name", result.name);
    raise_count(suite, "tests");
    if (result.state == Case::State::skipped) {
        set_attribute(test.append_child("skipped"), "message", result.headline);
        raise_count(suite, "skipped");
    } else if (result.state == Case::State::failed) {
        const pugi::xml_node failure = test.append_child("failure");
        set_attribute(failure, "message", result.message);
        set_attribute(failure, "type", result.name);
        failure.text() = printable(failure_text(result)).c_str();
        raise_count(suite, "failures");
    }
}

}  // namespace

std::string junit_text(const std::vector<Case>& cases, std::string_view engine, double seconds) {
    pugi::xml_document document;
    const pugi::xml_node root =
        add_counted(document.root(), "testsuites", fmt::format("carom on {}", engine));
    set_attribute(root, "time", fmt::format("{:.3f}", seconds));
    std::map<std::string, pugi::xml_node> suites;
    for (const Case& result : cases) {
        pugi::xml_node& suite = suites[result.group];
        if (suite.empty()) {
            suite = add_counted(root, "testsuite", result.group);
            suite.append_attribute("skipped") = 0;
        }
        add_case(suite, result);
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace carom
