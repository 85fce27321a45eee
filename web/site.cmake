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

function(json_list result)
  list(TRANSFORM ARGN REPLACE "(.+)" "\"\\1\"")
  list(JOIN ARGN "," joined)
  set(${result} "[${joined}]" PARENT_SCOPE)
endfunction()

file(REMOVE_RECURSE ${SITE})
file(COPY ${FILES} DESTINATION ${SITE})
bundle(worker)

file(GLOB_RECURSE tables RELATIVE ${TABLES} ${TABLES}/*)
foreach(table IN LISTS tables)
  configure_file(${TABLES}/${table} ${SITE}/${table} COPYONLY)
endforeach()
json_list(table_list ${tables})
file(WRITE ${SITE}/tables.json "${table_list}\n")

# The service worker changes whenever any file does, which is what makes a browser update.
file(GLOB_RECURSE files RELATIVE ${SITE} ${SITE}/*)
set(hashes "")
foreach(file IN LISTS files)
  file(SHA256 ${SITE}/${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 edition "${hashes}")
json_list(file_list ${files})
bundle(offline "--define:SITE_FILES=${file_list}" "--define:SITE_EDITION=\"${edition}\"")
