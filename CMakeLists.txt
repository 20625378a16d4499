cmake_minimum_required(VERSION 4.4)

project(carom VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "A fuzz and property-testing harness for 2D ball physics")

if((CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
   OR (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "carom needs GCC 16, or clang 22 with GCC 16's library. "
                      "${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

option(CAROM_PROGRAM "Build the carom program, and not only its libraries" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_TESTS "Build carom's own tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_UNITY "Compile each folder as one unit" ON)
option(CAROM_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(ci/cmake/targets.cmake)
include(fuzz/carom_add_fuzzer.cmake)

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
