find_path(CAROM_RAPIDJSON rapidjson/reader.h REQUIRED)

# Scene files, and safe reading, writing and printing.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(carom_files STATIC ${sources})
add_library(carom::files ALIAS carom_files)
carom_own_code(carom_files)
target_include_directories(carom_files SYSTEM PRIVATE ${CAROM_RAPIDJSON})
target_link_libraries(carom_files PUBLIC carom::props)
# RapidJSON 1.1 adds to a null pointer before it first grows a buffer, and only compares the result.
set_source_files_properties(scene_reader.cpp scene_writer.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=pointer-overflow)

carom_add_tests(files_tests GLOB tests/*.cpp LINK carom::files)
