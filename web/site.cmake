# Script behind the `site` target: gathers FILES, the tables and the two workers into SITE.

if(NOT ESBUILD)
  message(FATAL_ERROR "The site needs esbuild. Install it, and run cmake again.")
endif()

function(bundle name)
  execute_process(COMMAND ${ESBUILD} ${CMAKE_CURRENT_LIST_DIR}/src/backend/${name}.ts ${OPTIONS}
                          ${ARGN} --outfile=${SITE}/${name}.js
                  RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "Could not bundle ${name}.ts")
  endif()
endfunction()

file(REMOVE_RECURSE ${SITE})
file(COPY ${FILES} DESTINATION ${SITE})
bundle(worker)
bundle(detect --format=esm)
include(${CMAKE_CURRENT_LIST_DIR}/embed.cmake)

execute_process(COMMAND npm ls --omit=dev --all --parseable WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR}
                OUTPUT_VARIABLE packages)
string(REGEX MATCHALL "[^\n]+/node_modules/[^\n]+" packages "${packages}")
foreach(package IN LISTS packages)
  file(GLOB licence_file ${package}/LICENSE*)
  file(READ ${licence_file} licence)
  string(REGEX REPLACE ".*/node_modules/" "" name ${package})
  file(APPEND ${SITE}/notices.txt "The scripts hold ${name}, under this licence.\n\n${licence}\n\n")
endforeach()

# The network goes with the tables, which every search waits for.
file(COPY ${CMAKE_CURRENT_LIST_DIR}/../data/network/spearhit.net DESTINATION ${TABLES})
file(GLOB_RECURSE tables RELATIVE ${TABLES} ${TABLES}/*.table ${TABLES}/*.net)
set(entries "")
foreach(table IN LISTS tables)
  file(SIZE ${TABLES}/${table} size)
  list(APPEND entries "{\"path\":\"${table}\",\"size\":${size}}")
endforeach()
list(JOIN entries ",\n" entries)
file(WRITE ${SITE}/tables.json "[${entries}]\n")
execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${tables} WORKING_DIRECTORY ${TABLES}
                OUTPUT_FILE ${SITE}/tables.bin)

include(${CMAKE_CURRENT_LIST_DIR}/endings.cmake)

# The service worker changes whenever any file does, which is what makes a browser update.
file(GLOB_RECURSE files RELATIVE ${SITE} ${SITE}/*)
set(hashes "")
foreach(file IN LISTS files)
  file(SHA256 ${SITE}/${file} hash)
  string(APPEND hashes "\"${file}\":\"${hash}\",")
endforeach()
string(SHA256 edition "${hashes}")
string(REGEX REPLACE ",$" "" hashes "${hashes}")
bundle(offline "--define:SITE_FILES={${hashes}}" "--define:SITE_EDITION=\"${edition}\"")

# These come last, since the service worker leaves them to the page.
if(endings)
  file(COPY ${endings} DESTINATION ${SITE}/${endings_folder})
endif()
