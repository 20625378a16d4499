file(GLOB sources CONFIGURE_DEPENDS math/*.cpp scene/*.cpp broadphase/*.cpp exact/*.cpp step/*.cpp game/*.cpp)
add_library(carom_core STATIC ${sources})
add_library(carom::core ALIAS carom_core)
carom_own_code(carom_core)
carom_join_folders(carom_core)
carom_expose_headers(carom_core core)
# A fused multiply-add rounds once where other machines round twice, so it would change the bits.
target_compile_options(carom_core PUBLIC -ffp-contract=off -fno-math-errno PRIVATE -fno-exceptions)

carom_add_tests(core_tests GLOB tests/*.cpp LINK carom::core)
