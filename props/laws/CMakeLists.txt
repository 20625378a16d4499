find_package(rapidcheck REQUIRED)

# The RapidCheck properties. They are a library of their own so that no other user of carom links RapidCheck.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(carom_laws STATIC ${sources})
carom_own_code(carom_laws)
carom_join_folders(carom_laws)
target_link_libraries(carom_laws PUBLIC carom::search PRIVATE rapidcheck)
# Most of the time goes to the engine, and optimising RapidCheck's templates further only slows the build.
target_compile_options(carom_laws PRIVATE -O1)
# RapidCheck uses std::aligned_storage, and clang reports that wherever its templates are used.
target_compile_options(carom_laws PRIVATE -Wno-deprecated-declarations)

carom_add_tests(laws_tests GLOB tests/*.cpp LINK carom_laws)
