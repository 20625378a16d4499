find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(pugixml REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(web)

file(GLOB sources CONFIGURE_DEPENDS commands/*.cpp fuzzing/*.cpp options/*.cpp output/*.cpp results/*.cpp run/*.cpp)
add_library(carom_cli STATIC ${sources})
carom_own_code(carom_cli)
carom_join_folders(carom_cli)
carom_expose_headers(carom_cli cli)
target_link_libraries(carom_cli PUBLIC carom::search
                      PRIVATE carom_web nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus pugixml::pugixml)
target_link_libraries(carom_cli PRIVATE carom_laws carom_starters)
# A batch spends no time in this folder, and optimising the libraries that it uses doubles the build.
target_compile_options(carom_cli PRIVATE -O1)

add_executable(carom main.cpp)
add_executable(carom::carom ALIAS carom)
carom_own_code(carom)
target_compile_definitions(carom PRIVATE CAROM_VERSION="${PROJECT_VERSION}")
target_compile_options(carom PRIVATE -O0)
target_link_libraries(carom PRIVATE carom_cli CLI11::CLI11)
add_dependencies(carom carom_bundled_engines)

if(CAROM_TESTS)
  find_program(CAROM_PYTHON python3 HINTS /usr/bin REQUIRED)  # The one that sees Debian's modules.
  file(GLOB scripts CONFIGURE_DEPENDS tests/*_test.py)
  foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME cli.${name} COMMAND ${CAROM_PYTHON} -B -m unittest ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tests)
    set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT CAROM=$<TARGET_FILE:carom>)
  endforeach()
endif()
