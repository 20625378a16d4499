# The built-in engines at this level are part of carom::props. The folders below are about everyone else's.
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS outside/*.cpp ../process/*.cpp)
add_library(carom_outside STATIC ${sources})
add_library(carom::outside ALIAS carom_outside)
carom_own_code(carom_outside)
carom_join_folders(carom_outside)
target_link_libraries(carom_outside PUBLIC carom::files
                      PRIVATE ${CMAKE_DL_LIBS} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# It runs once, and optimising its JSON library takes longer than all the rest.
set_source_files_properties(outside/greeting.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_subdirectory(real)
add_subdirectory(starters)
if(CAROM_TESTS)
  add_subdirectory(outside/tests)
endif()
