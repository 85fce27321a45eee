# Sources that the build writes.

# Adds to `target` an EmbeddedFolder named embedded_<name> that holds the files in ARGN.
function(spearhit_embed target name)
  set(source ${PROJECT_BINARY_DIR}/generated/embedded_${name}.c)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DOUTPUT=${source} "-DFILES=${ARGN}" -P ${script}
    DEPENDS ${ARGN} ${script}
    COMMENT "Embedding ${name}" VERBATIM)
  target_sources(${target} PRIVATE ${source})
endfunction()

# Writes generated/<header> with a line ENTRY(name) for each file name.c in `folder`, so that
# adding a verb or a command is adding one file.
function(spearhit_list_folder header folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.c)
  set(entries "")
  foreach(file IN LISTS files)
    get_filename_component(name ${file} NAME_WE)
    file(STRINGS ${file} is_local REGEX "\\.flags = .*VERB_LOCAL")
    # A page may not ask a local verb, so the browser need not download one.
    if(NOT (is_local AND CMAKE_SYSTEM_NAME STREQUAL "WASI"))
      string(APPEND entries "ENTRY(${name})\n")
    endif()
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${header} CONTENT "${entries}")
endfunction()
