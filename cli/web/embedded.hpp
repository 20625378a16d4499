#pragma once

#include <string_view>

// The files that CMakeLists.txt compiles into the program. Each script is a bundle of all that it imports.
namespace carom::web::embedded {

extern const std::string_view page_html;
extern const std::string_view still_svg;
extern const std::string_view still_css;
extern const std::string_view replay_page_js;
extern const std::string_view report_page_js;
/// These two are empty if carom was built without the WebAssembly toolchain.
extern const std::string_view table_page_js;
extern const std::string_view table_element_js;

}  // namespace carom::web::embedded
