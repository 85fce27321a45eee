# The public libraries, what `cmake --install` puts where, and the packages that CPack makes.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(dependencies m Threads::Threads ${ZSTD_LIBRARY} ${text_libraries} ${sqlite_libraries}
    ${CMAKE_DL_LIBS})
find_package(Threads REQUIRED)

add_library(spearhit_shared SHARED $<TARGET_OBJECTS:spearhit_core>)
target_link_libraries(spearhit_shared PRIVATE ${dependencies})
set_target_properties(spearhit_shared PROPERTIES EXPORT_NAME spearhit VERSION ${PROJECT_VERSION} SOVERSION 0)
add_library(spearhit::spearhit ALIAS spearhit_shared)

# The static library is one object whose internal names are made local, so that none can clash
# with a program's own.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  set(sealed ${PROJECT_BINARY_DIR}/generated/spearhit.o)
  add_custom_command(OUTPUT ${sealed}
    COMMAND ${CMAKE_LINKER} -r --whole-archive $<TARGET_FILE:spearhit_core> -o ${sealed}
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${sealed}
    DEPENDS spearhit_core VERBATIM)
  add_library(spearhit_static STATIC ${sealed})
else()
  add_library(spearhit_static STATIC $<TARGET_OBJECTS:spearhit_core>)
endif()
target_link_libraries(spearhit_static INTERFACE ${dependencies})
set_target_properties(spearhit_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)
add_library(spearhit::static ALIAS spearhit_static)

foreach(library spearhit_shared spearhit_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME spearhit)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()

install(TARGETS spearhit)
install(TARGETS spearhit_shared spearhit_static EXPORT spearhit)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/spearhit TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

set(generated ${PROJECT_BINARY_DIR}/generated)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/spearhit)
install(EXPORT spearhit NAMESPACE spearhit:: FILE spearhit-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(${generated}/spearhit-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/spearhit-config.cmake ${generated}/spearhit-config-version.cmake
        DESTINATION ${package_folder})

# Paths are relative to the file, so that an unpacked tarball works anywhere.
file(RELATIVE_PATH includes_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/spearhit.pc.in ${generated}/spearhit.pc @ONLY)
install(FILES ${generated}/spearhit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The program describes itself, so these cannot fall behind its commands.
if(NOT CMAKE_CROSSCOMPILING)
  foreach(entry "man;spearhit.1;man/man1" "bash;spearhit;bash-completion/completions"
          "zsh;_spearhit;zsh/site-functions" "fish;spearhit.fish;fish/vendor_completions.d")
    list(POP_FRONT entry format file folder)
    add_custom_command(OUTPUT ${generated}/${file} DEPENDS spearhit
      COMMAND spearhit describe ${format} > ${generated}/${file})
    list(APPEND descriptions ${generated}/${file})
    install(FILES ${generated}/${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
  endforeach()
  # Under /usr, Debian's zsh looks only here.
  if(EXISTS /etc/debian_version)
    install(FILES ${generated}/_spearhit DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
  endif()
  add_custom_target(spearhit_descriptions ALL DEPENDS ${descriptions})
endif()

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CPACK_GENERATOR TGZ)
  if(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_CONTACT "The Spearhit developers")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
