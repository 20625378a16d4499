find_package(fmt REQUIRED)
find_library(CAROM_XXHASH xxhash REQUIRED)

# Playing one scene on one engine under the checks. It needs no files and no processes.
file(GLOB sources CONFIGURE_DEPENDS *.cpp model/*.cpp geometry/*.cpp checks/*.cpp observe/*.cpp drive/*.cpp
     reruns/*.cpp families/*.cpp families/all/*.cpp engines/*.cpp)
add_library(carom_props STATIC ${sources})
add_library(carom::props ALIAS carom_props)
carom_own_code(carom_props)
# The fuzzers put their own copies in place of the first three. GCC would flatten the whole folder into the last.
carom_join_folders(carom_props engines/builtin.cpp engines/*_mutants.cpp model/validity.cpp
                   observe/frame_observer.cpp)
carom_expose_headers(carom_props props)
target_link_libraries(carom_props PUBLIC carom::core fmt::fmt PRIVATE ${CAROM_XXHASH})

# A new family needs only its file: families/all/NAME.cpp defines NAME_family.
file(GLOB families CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/families/all families/all/*.cpp)
list(TRANSFORM families REPLACE "(.*)\\.cpp" "CAROM_FAMILY(\\1)")
list(JOIN families "\n" families)
file(CONFIGURE OUTPUT generated/family_list.inc CONTENT "${families}\n")
target_include_directories(carom_props PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_subdirectory(files)
add_subdirectory(engines)
add_subdirectory(search)
if(CAROM_PROGRAM)
  add_subdirectory(laws)
endif()

carom_add_tests(props_tests GLOB tests/*.cpp LINK carom::props)
if(CAROM_TESTS)
  add_subdirectory(bench)
endif()
