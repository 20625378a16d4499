# The starters are built into the program, so that `carom init` works wherever it is copied.
set(languages javascript python cpp cpp)
set(files my-engine.js my_engine.py my_engine.cpp ../carom_plugin.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(entries "")
foreach(language file IN ZIP_LISTS languages files)
  file(READ ${file} text)
  get_filename_component(name ${file} NAME)
  string(APPEND entries "{\"${language}\", \"${name}\", R\"starter(${text})starter\"},\n")
endforeach()
configure_file(starters.cpp.in starters.cpp @ONLY)

add_library(carom_starters STATIC ${CMAKE_CURRENT_BINARY_DIR}/starters.cpp)
carom_own_code(carom_starters)
carom_expose_headers(carom_starters props)

if(CAROM_TESTS)
  # Holds the C++ starter to carom's own warnings and lint.
  add_library(carom_cpp_starter OBJECT my_engine.cpp)
  carom_own_code(carom_cpp_starter)
  target_include_directories(carom_cpp_starter PRIVATE ..)
endif()
