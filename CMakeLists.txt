cmake_minimum_required(VERSION 3.25)
project(carom VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A fuzz and property-testing harness for 2D ball physics")

option(CAROM_TESTS "Build carom's own tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(CAROM_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(ci/cmake/targets.cmake)

if(CAROM_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
endif()

add_subdirectory(core)
add_subdirectory(props)
add_subdirectory(cli)
