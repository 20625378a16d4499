find_program(CAROM_ESBUILD esbuild REQUIRED)
include(wasm.cmake)

# Bundles a script with all that it imports, for embedding under NAME.
file(GLOB page_parts CONFIGURE_DEPENDS shared/* replay/* report/* still/* table/*)
list(FILTER page_parts INCLUDE REGEX "\\.(js|css|html)$")
function(carom_bundle name entry)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FLAGS;DEPENDS")
  add_custom_command(
    OUTPUT ${name}
    COMMAND ${CAROM_ESBUILD} ${CMAKE_CURRENT_SOURCE_DIR}/${entry} --outfile=${name} --bundle --minify
            --target=es2022 --log-level=warning --loader:.css=text --loader:.html=text ${arg_FLAGS}
    DEPENDS ${page_parts} ${arg_DEPENDS}
    VERBATIM)
  set(embedded ${embedded} ${CMAKE_CURRENT_BINARY_DIR}/${name} PARENT_SCOPE)
endfunction()

file(GLOB embedded page.html still/still.svg still/still.css)
carom_bundle(replay_page.js replay/page.js)
carom_bundle(report_page.js report/page.js)
foreach(part page element)
  if(wasm_module)
    carom_bundle(table_${part}.js table/${part}.js DEPENDS ${wasm_module}
                 FLAGS --loader:.wasm=binary --alias:carom.wasm=${wasm_module})
  else()
    file(GENERATE OUTPUT absent/table_${part}.js CONTENT "")
    list(APPEND embedded ${CMAKE_CURRENT_BINARY_DIR}/absent/table_${part}.js)
  endif()
endforeach()
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=embedded.cpp "-DFILES=${embedded}" -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${embedded} embed.cmake
  VERBATIM)
set_source_files_properties(embedded.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

file(GLOB sources CONFIGURE_DEPENDS *.cpp film/*.cpp pages/*.cpp still/*.cpp replay/*.cpp report/*.cpp)
add_library(carom_web STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
carom_own_code(carom_web)
carom_join_folders(carom_web)
carom_expose_headers(carom_web cli)
target_link_libraries(carom_web PUBLIC carom::search PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
target_compile_options(carom_web PRIVATE -O1)

# Never built: it gives the linters a native view of the module's entry.
add_library(carom_table_module OBJECT EXCLUDE_FROM_ALL table/module.cpp)
carom_own_code(carom_table_module)
target_link_libraries(carom_table_module PRIVATE carom::props)

carom_add_tests(web_tests GLOB tests/*.cpp LINK carom_web)
if(CAROM_TESTS)
  add_test(NAME web.pages COMMAND node pages_test.js WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  set_tests_properties(web.pages PROPERTIES ENVIRONMENT CAROM=$<TARGET_FILE:carom>)
endif()
