# Helpers shared by every folder's CMakeLists.txt.

# Gives a target carom's language level and warnings.
function(carom_own_code target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                         -Wno-sign-conversion -Wno-missing-field-initializers
                         $<$<BOOL:${CAROM_WERROR}>:-Werror>)
endfunction()

# Compiles each folder as one unit, since most of a file's time goes to library headers. Files that are named
# stay apart.
function(carom_join_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${CAROM_UNITY} UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  file(GLOB apart ${ARGN} "")
  list(REMOVE_ITEM sources ${apart} "")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()

# Lets a target, and whatever links it, include <carom/FOLDER/...> and no other folder.
function(carom_expose_headers target folder)
  set(root ${PROJECT_BINARY_DIR}/include/${folder})
  file(MAKE_DIRECTORY ${root}/carom)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/carom/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)
endfunction()

# Builds the files that match GLOB into one GoogleTest program.
function(carom_add_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "GLOB;LINK")
  if(NOT CAROM_TESTS)
    return()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${arg_GLOB})
  add_executable(${target} ${sources})
  carom_own_code(${target})
  target_link_libraries(${target} PRIVATE ${arg_LINK} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${target} PRIVATE CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Tests spend their time in the libraries, so optimising them only slows the build.
  target_compile_options(${target} PRIVATE -O0)
  carom_join_folders(${target})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST)
endfunction()
