# Builds the game as WebAssembly, if clang can: sets `wasm_module` to its path, or leaves it unset.
carom_find_clang()
find_file(CAROM_XXHASH_HEADER xxhash.h REQUIRED)
# Debian has its libraries only under the target's older name, which clang deprecates.
set(wasm_flags --target=wasm32-wasi -Wno-deprecated -std=c++23 -O2 -DNDEBUG -fno-exceptions -fno-rtti -ffp-contract=off
               -fno-math-errno)
set(wasm_link_flags -mexec-model=reactor -Wl,--strip-all)

# Only success is remembered, so that installing the toolchain later is enough.
if(CAROM_CLANG AND NOT CAROM_WASM_WORKS)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/probe.cpp "#include <vector>\nstd::vector<int> probe(1);\n")
  execute_process(COMMAND ${CAROM_CLANG} ${wasm_flags} ${wasm_link_flags} probe.cpp -o probe.wasm
                  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(status EQUAL 0)
    set(CAROM_WASM_WORKS ON CACHE INTERNAL "")
  endif()
endif()
if(NOT CAROM_CLANG OR NOT CAROM_WASM_WORKS)
  message(STATUS "No WebAssembly toolchain: building without `carom play`")
  return()
endif()

# The rest of the host's include folder must stay out of a WebAssembly build.
set(wasm_include ${CMAKE_CURRENT_BINARY_DIR}/wasm-include)
configure_file(${CAROM_XXHASH_HEADER} ${wasm_include}/xxhash.h COPYONLY)

# One unit, so that the standard headers are compiled once.
get_target_property(core_sources carom_core SOURCES)
list(TRANSFORM core_sources REPLACE "(.+)" "--include=\\1")
set(wasm_exports deal use_step_solver hardest_shot shoot advance state scene bot_shot digest)
list(TRANSFORM wasm_exports PREPEND -Wl,--export=carom_)

set(wasm_module ${CMAKE_CURRENT_BINARY_DIR}/carom.wasm)
add_custom_command(
  OUTPUT ${wasm_module}
  COMMAND ${CAROM_CLANG} ${wasm_flags} ${wasm_link_flags} ${wasm_exports} ${core_sources}
          -I${PROJECT_BINARY_DIR}/include/core -I${PROJECT_BINARY_DIR}/include/props -isystem ${wasm_include}
          -MD -MF ${wasm_module}.d ${CMAKE_CURRENT_SOURCE_DIR}/table/module.cpp -o ${wasm_module}
  DEPFILE ${wasm_module}.d
  COMMENT "Building the game as WebAssembly"
  VERBATIM)
