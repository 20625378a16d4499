# Installation, find_package(carom), and the Debian package. Folders install their own plugins and fuzzers.
include(CMakePackageConfigHelpers)

# The program finds its plugins and fuzzers from its own place, so the folders have fixed names.
if(TARGET carom)
  install(TARGETS carom EXPORT carom RUNTIME DESTINATION bin)
endif()

foreach(library core props files outside search fuzz)
  set_target_properties(carom_${library} PROPERTIES EXPORT_NAME ${library})
  install(TARGETS carom_${library} EXPORT carom ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
endforeach()
install(DIRECTORY core props fuzz DESTINATION include/carom FILES_MATCHING PATTERN *.hpp PATTERN *.h
        REGEX "/(tests|node_modules|real|starters|targets|laws)$" EXCLUDE)

install(EXPORT carom NAMESPACE carom:: FILE carom-targets.cmake DESTINATION lib/cmake/carom)
write_basic_package_version_file(carom-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ci/cmake/carom-config.cmake ${PROJECT_BINARY_DIR}/carom-config-version.cmake
              fuzz/carom_add_fuzzer.cmake DESTINATION lib/cmake/carom)

install(FILES docs/scene.schema.json DESTINATION share/carom)
install(DIRECTORY ci/templates DESTINATION share/carom USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs DESTINATION share/doc/carom)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/carom OPTIONAL)
install(FILES LICENSE DESTINATION share/doc/carom RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The carom project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libfmt-dev, libxxhash-dev")
include(CPack)
