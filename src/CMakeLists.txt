# The whole library, with its internal names. Programs and tests link this.

set(portable_folders base rules tree notation charts endgame engine proof book coach cooks openings
    puzzles drill play games match repertoire requests library)
list(TRANSFORM portable_folders APPEND /*.c OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE portable_sources CONFIGURE_DEPENDS ${patterns})

add_library(spearhit_core STATIC ${portable_sources})
target_include_directories(spearhit_core PUBLIC
  ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(spearhit_core PUBLIC SPEARHIT_VERSION="${PROJECT_VERSION}")
target_link_libraries(spearhit_core PUBLIC m)
spearhit_list_folder(verb_list.h ${CMAKE_CURRENT_SOURCE_DIR}/requests/verbs)

# In a browser, a smaller download matters more than the speed of anything but the search.
if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  list(FILTER portable_sources EXCLUDE REGEX "/src/(rules|endgame|engine)/")
  set_source_files_properties(${portable_sources} PROPERTIES COMPILE_OPTIONS -Os)
elseif(NOT SPEARHIT_SANITIZE)
  # The table builder's loops are written for the compiler to vectorise.
  list(FILTER portable_sources INCLUDE REGEX "/src/endgame/")
  set_source_files_properties(${portable_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()

# Each folder of data/ is built in under its own name.
file(GLOB data_folders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*)
foreach(folder IN LISTS data_folders)
  if(IS_DIRECTORY ${folder})
    get_filename_component(name ${folder} NAME)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*)
    # The site fetches the network apart from the code.
    if(name STREQUAL "network" AND CMAKE_SYSTEM_NAME STREQUAL "WASI")
      set(files "")
    endif()
    spearhit_embed(spearhit_core ${name} ${files})
  endif()
endforeach()

# Each part of the platform finds its own library and adds its own sources.
file(GLOB platform_parts CONFIGURE_DEPENDS platform/*.cmake)
foreach(part IN LISTS platform_parts)
  include(${part})
endforeach()
