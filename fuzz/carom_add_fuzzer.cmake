# Builds a coverage-guided fuzzer, with sanitizers, for a class that derives from carom::Engine:
#
#   carom_add_fuzzer(my_fuzzer ENGINE game::MyEngine HEADER my_engine.hpp
#                    [SOURCES physics.cpp ...] [LINK other::library ...])
#
# The class must be default-constructible. The header and SOURCES are compiled with coverage, which is what
# guides the search; libraries in LINK are used as they are. Only clang has libFuzzer, so it builds this one
# target whatever builds the rest.
function(carom_add_fuzzer target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ENGINE;HEADER" "SOURCES;LINK")
  if(NOT arg_ENGINE OR NOT arg_HEADER OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: carom_add_fuzzer(NAME ENGINE Class HEADER file.hpp [SOURCES ...] [LINK ...])")
  endif()
  carom_find_libfuzzer()
  if(NOT CAROM_HAS_LIBFUZZER)
    message(WARNING "${target} is left out: it needs clang 22 or later with its libFuzzer runtime. On Debian, "
                    "install clang-22 and libclang-rt-22-dev, and configure again.")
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

function(carom_is_recent_clang verdict program)
  execute_process(COMMAND ${program} -dumpversion OUTPUT_VARIABLE version ERROR_QUIET)
  if(NOT version VERSION_GREATER_EQUAL 22)
    set(${verdict} FALSE PARENT_SCOPE)
  endif()
endfunction()

function(carom_find_clang)
  find_program(CAROM_CLANG NAMES clang++-22 clang++ VALIDATOR carom_is_recent_clang
               DOC "The clang for fuzzers and WebAssembly")
endfunction()

# Sets CAROM_HAS_LIBFUZZER, and CAROM_FUZZ_COMPILER to a command. A failure isn't remembered, since the runtime
# may be installed later.
function(carom_find_libfuzzer)
  if(CAROM_HAS_LIBFUZZER)
    return()
  endif()
  set(compiler ${CMAKE_CXX_COMPILER})
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    carom_find_clang()
    # Both compilers must use one standard library.
    execute_process(COMMAND ${compiler} -print-libgcc-file-name OUTPUT_VARIABLE libgcc)
    cmake_path(GET libgcc PARENT_PATH gcc_folder)
    set(compiler ${CAROM_CLANG} --gcc-install-dir=${gcc_folder} -Wno-unknown-warning-option)
  endif()
  set(probe ${CMAKE_CURRENT_BINARY_DIR}/libfuzzer_probe)
  file(WRITE ${probe}.cpp [[extern "C" int LLVMFuzzerTestOneInput() { return 0; }]])
  execute_process(COMMAND ${compiler} -fsanitize=fuzzer,address,undefined ${probe}.cpp -o ${probe}
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(status EQUAL 0)
    set(CAROM_HAS_LIBFUZZER ON CACHE INTERNAL "")
    set(CAROM_FUZZ_COMPILER "${compiler}" CACHE INTERNAL "")
  endif()
endfunction()

# A project has one compiler, but a launcher may run another in its place.
function(carom_build_with_clang target)
  set(command ${CMAKE_CXX_COMPILER_LAUNCHER} ${CAROM_FUZZ_COMPILER})
  list(JOIN command "' '" command)
  set(launcher sh -c "exec '${command}' \"$@\"")
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "${launcher}" CXX_LINKER_LAUNCHER "${launcher}"
                        CXX_SCAN_FOR_MODULES OFF INTERPROCEDURAL_OPTIMIZATION OFF DISABLE_PRECOMPILE_HEADERS ON)
endfunction()

# Tracing comparisons would halve the speed, and it sees none of those between floating-point numbers.
function(carom_instrument target)
  carom_build_with_clang(${target})
  target_compile_options(${target} PRIVATE -O1 -UNDEBUG -fsanitize=fuzzer-no-link,address,undefined
                         -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer,address,undefined)
endfunction()
