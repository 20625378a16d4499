# Builds a coverage-guided fuzzer, with sanitizers, for a class that derives from carom::Engine:
#
#   carom_add_fuzzer(my_fuzzer ENGINE game::MyEngine HEADER my_engine.hpp
#                    [SOURCES physics.cpp ...] [LINK other::library ...])
#
# The class must be default-constructible. The header and SOURCES are compiled with coverage, which is what
# guides the search; libraries in LINK are used as they are.
function(carom_add_fuzzer target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ENGINE;HEADER" "SOURCES;LINK")
  if(NOT arg_ENGINE OR NOT arg_HEADER OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: carom_add_fuzzer(NAME ENGINE Class HEADER file.hpp [SOURCES ...] [LINK ...])")
  endif()
  carom_find_libfuzzer()
  if(NOT CAROM_HAS_LIBFUZZER)
    message(WARNING "${target} is left out: it needs clang with its libFuzzer runtime. On Debian, install "
                    "clang and libclang-rt-dev, and configure a new folder with -DCMAKE_CXX_COMPILER=clang++.")
    return()
  endif()
  get_filename_component(header ${arg_HEADER} ABSOLUTE)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}_subject.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "@header@"

#include <carom/fuzz/subject.hpp>

carom::Subject carom::make_subject(const FuzzFlags& flags, bool isolated) {
    return subject_for<::@arg_ENGINE@>(flags, isolated);
}
]])
  add_executable(${target} ${source} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE carom::fuzz ${arg_LINK})
  carom_instrument(${target})
  target_compile_options(${target} PRIVATE -g)
endfunction()

# Sets CAROM_HAS_LIBFUZZER. A failure isn't remembered, since the runtime may be installed later.
function(carom_find_libfuzzer)
  if(CAROM_HAS_LIBFUZZER)
    return()
  endif()
  include(CheckCXXSourceCompiles)
  unset(CAROM_HAS_LIBFUZZER CACHE)
  set(CMAKE_REQUIRED_LINK_OPTIONS -fsanitize=fuzzer,address,undefined)
  check_cxx_source_compiles([[extern "C" int LLVMFuzzerTestOneInput() { return 0; }]] CAROM_HAS_LIBFUZZER)
endfunction()

# Tracing comparisons would halve the speed, and it sees none of those between floating-point numbers.
function(carom_instrument target)
  target_compile_options(${target} PRIVATE -O1 -UNDEBUG -fsanitize=fuzzer-no-link,address,undefined
                         -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer,address,undefined)
endfunction()
