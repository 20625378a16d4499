cmake_minimum_required(VERSION 3.25)

# Only clang can build the fuzzers, so it is the default where no compiler was chosen.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX} AND NOT DEFINED CMAKE_TOOLCHAIN_FILE
   AND CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  find_program(CAROM_CLANG clang++)
  if(CAROM_CLANG)
    set(CMAKE_CXX_COMPILER ${CAROM_CLANG})
  endif()
endif()

project(carom VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "A fuzz and property-testing harness for 2D ball physics")

option(CAROM_PROGRAM "Build the carom program, and not only its libraries" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_TESTS "Build carom's own tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(ci/cmake/targets.cmake)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

if(CAROM_TESTS)
  find_package(GTest 1.12 CONFIG QUIET)
  if(GTest_FOUND AND TARGET GTest::gmock)
    enable_testing()
    include(GoogleTest)
  else()
    message(NOTICE "No tests: GoogleTest 1.12 or later was not found. ci/test installs it.")
    set(CAROM_TESTS OFF)
  endif()
endif()

add_subdirectory(core)
add_subdirectory(props)
add_subdirectory(fuzz)
if(CAROM_PROGRAM)
  add_subdirectory(cli)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(ci/cmake/install.cmake)
endif()
