# Each real engine is a plugin of its own, so that carom builds and runs without its library.
# `probe` is a statement that compiles and links only with a version that the adapter is written for.
function(carom_bundle_engine name version header probe)
  find_path(CAROM_${name}_HEADERS ${header})
  find_library(CAROM_${name}_LIBRARY ${name})
  set(usable FALSE)
  if(EXISTS ${CAROM_${name}_HEADERS}/${header} AND EXISTS ${CAROM_${name}_LIBRARY})
    # Asked again whenever the header changes, since an upgrade keeps its path.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CAROM_${name}_HEADERS}/${header})
    try_compile(usable SOURCE_FROM_CONTENT probe.cpp "#include <${header}>\nint main() { ${probe}; }\n" NO_CACHE
                CMAKE_FLAGS -DINCLUDE_DIRECTORIES=${CAROM_${name}_HEADERS} LINK_LIBRARIES ${CAROM_${name}_LIBRARY})
  endif()
  if(NOT usable)
    message(STATUS "No --engine ${name}: version ${version} of its library was not found")
    return()
  endif()
  add_library(carom_${name} MODULE ${name}.cpp)
  carom_own_code(carom_${name})
  carom_expose_headers(carom_${name} props)
  target_include_directories(carom_${name} SYSTEM PRIVATE ${CAROM_${name}_HEADERS})
  target_link_libraries(carom_${name} PRIVATE ${CAROM_${name}_LIBRARY})
  set_target_properties(carom_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name} CXX_VISIBILITY_PRESET hidden
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/carom)
  add_dependencies(carom_bundled_engines carom_${name})
  install(TARGETS carom_${name} LIBRARY DESTINATION lib/carom)
endfunction()

add_custom_target(carom_bundled_engines)
if(CAROM_PROGRAM)
  carom_bundle_engine(box2d 2.4.1 box2d/box2d.h "b2World world({0, b2FixtureDef().restitutionThreshold})")
  carom_bundle_engine(chipmunk 7 chipmunk/chipmunk.h "cpBodyFree(cpBodyNewKinematic())")
endif()
