include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(Iconv)

include(${CMAKE_CURRENT_LIST_DIR}/carom-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/carom_add_fuzzer.cmake)
