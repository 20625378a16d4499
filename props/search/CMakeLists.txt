find_path(CAROM_CEREAL cereal/cereal.hpp REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)

# Worker processes, and the batches that run on them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp batch/*.cpp bugs/*.cpp edit/*.cpp limits/*.cpp shrink/*.cpp workers/*.cpp
     ../logs/*.cpp)
# This one sees no other library's folder, where GNU libiconv's header may hide the C library's.
list(FILTER sources EXCLUDE REGEX "logs/lines\\.cpp$")
add_library(carom_lines OBJECT ../logs/lines.cpp)
carom_own_code(carom_lines)
carom_expose_headers(carom_lines props)
target_link_libraries(carom_lines PRIVATE carom::core Iconv::Iconv)
add_library(carom_search STATIC ${sources} $<TARGET_OBJECTS:carom_lines>)
add_library(carom::search ALIAS carom_search)
carom_own_code(carom_search)
carom_join_folders(carom_search)
target_include_directories(carom_search SYSTEM PUBLIC $<BUILD_INTERFACE:${CAROM_CEREAL}>)
target_link_libraries(carom_search PUBLIC carom::outside PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                      Iconv::Iconv ${CAROM_XXHASH})
target_include_directories(carom_search SYSTEM PRIVATE ${CAROM_RAPIDJSON})

carom_add_tests(search_tests GLOB tests/*.cpp LINK carom::search)

if(CAROM_TESTS)
  # The manual's example, as it was released. Its engine catches on a seam, so its test is meant to fail.
  add_executable(stored_library_example ${PROJECT_SOURCE_DIR}/corpus/stored/0.2.0/library/my_test.cpp)
  target_link_libraries(stored_library_example PRIVATE carom::search GTest::gtest_main)
  target_compile_options(stored_library_example PRIVATE -O0)
  add_test(NAME StoredLibraryExample COMMAND stored_library_example)
  set_tests_properties(StoredLibraryExample PROPERTIES PASS_REGULAR_EXPRESSION "BUG 1 of 1 +Balls bounce off joints between walls")
endif()
