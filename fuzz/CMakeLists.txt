# What every scene fuzzer shares. It is plain code, so that only the engine's branches count as coverage.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(carom_fuzz STATIC ${sources})
add_library(carom::fuzz ALIAS carom_fuzz)
carom_own_code(carom_fuzz)
carom_expose_headers(carom_fuzz fuzz)
target_link_libraries(carom_fuzz PUBLIC carom::search)

carom_add_tests(fuzz_tests GLOB tests/*.cpp LINK carom::fuzz)

option(CAROM_FUZZERS "Build carom's own libFuzzer targets, if there is a clang" ${CAROM_PROGRAM})
if(CAROM_FUZZERS)
  carom_find_libfuzzer()
endif()
if(NOT CAROM_FUZZERS OR NOT CAROM_HAS_LIBFUZZER)
  return()
endif()

# `carom fuzz` finds the fuzzers and seeds from its own place, in a build folder as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/carom)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus/fuzz ${PROJECT_BINARY_DIR}/share/carom/fuzz SYMBOLIC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/corpus/fuzz DESTINATION share/carom)

# Compiles the code under test a second time, as one unit. The linker prefers it to the libraries' copy.
function(carom_instrumented_copy target)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${target} OBJECT ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${target} PRIVATE carom::props)
  target_compile_options(${target} PRIVATE -gline-tables-only)
  carom_instrument(${target})
endfunction()

function(carom_own_fuzzer name)
  add_executable(fuzz-${name} targets/${name}.cpp)
  carom_own_code(fuzz-${name})
  carom_instrument(fuzz-${name})
  target_link_libraries(fuzz-${name} PRIVATE ${ARGN})
  set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/carom)
  install(TARGETS fuzz-${name} DESTINATION libexec/carom)
  add_dependencies(fuzzers fuzz-${name})
endfunction()

carom_instrumented_copy(instrumented_bounce props/laws/bounce_laws.cpp)
carom_instrumented_copy(instrumented_solvers core/broadphase/*.cpp core/exact/*.cpp core/game/*.cpp core/math/*.cpp
                        core/scene/*.cpp core/step/*.cpp props/engines/builtin.cpp)
# Inlining lets the sanitizers check a value once instead of in every small function.
target_compile_options(instrumented_solvers PRIVATE -O2)
carom_instrumented_copy(instrumented_reader props/files/scene_*.cpp props/files/text.cpp props/model/validity.cpp)
carom_instrumented_copy(instrumented_mutants props/engines/*_mutants.cpp)
# RapidJSON 1.1 adds to a null pointer when it first grows a buffer, and never uses the result.
target_compile_options(instrumented_reader PRIVATE -fno-sanitize=pointer-overflow)
# The mutants are wrong on purpose, and coverage alone compiles several times faster.
target_compile_options(instrumented_mutants PRIVATE -fno-sanitize=address,undefined -g0)

# The checks are no part of the coverage, but their assertions are to hold too.
file(GLOB sources CONFIGURE_DEPENDS ../props/observe/*.cpp ../props/drive/*.cpp)
add_library(asserting_checks OBJECT ${sources})
set_target_properties(asserting_checks PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(asserting_checks PRIVATE carom::props)
target_compile_options(asserting_checks PRIVATE -O2 -UNDEBUG)

add_custom_target(fuzzers)
carom_own_fuzzer(bounce instrumented_bounce carom::fuzz)
carom_own_fuzzer(scene instrumented_solvers instrumented_mutants asserting_checks carom::fuzz)
carom_own_fuzzer(reader instrumented_reader carom::files)

if(CAROM_TESTS)
  carom_add_fuzzer(overflowing_fuzzer ENGINE example::OverflowingEngine HEADER tests/overflowing_engine.hpp)
  set_target_properties(overflowing_fuzzer PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

  # It looks for faults in the checks' verdicts, so it does without the sanitizers and their cost.
  set(lawful ../props/engines/outside/tests)
  file(GLOB sources CONFIGURE_DEPENDS ${lawful}/lawful/*.cpp)
  add_executable(carom_lawful_fuzzer EXCLUDE_FROM_ALL ${lawful}/tools/fuzzer.cpp ${sources})
  carom_own_code(carom_lawful_fuzzer)
  carom_build_with_clang(carom_lawful_fuzzer)
  target_link_libraries(carom_lawful_fuzzer PRIVATE carom::fuzz)
  target_compile_options(carom_lawful_fuzzer PRIVATE -fsanitize=fuzzer-no-link
                         -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
  target_link_options(carom_lawful_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
