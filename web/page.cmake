# Bundles the page. It needs esbuild and nothing from npm.

set(web_folder ${CMAKE_CURRENT_LIST_DIR})
find_program(ESBUILD esbuild)
if(NOT ESBUILD)
  message(STATUS "Building without the study page, which needs esbuild")
endif()
set(esbuild_options --bundle --minify --target=es2020 --log-level=warning)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${web_folder}/src/*)
file(GLOB page_static_files CONFIGURE_DEPENDS ${web_folder}/static/*)

# Makes app.js and app.css in `folder`, and lists them in `result`. `standalone` is true for a page
# that carries its own engine, and false for one that asks the server.
function(spearhit_bundle_page result folder standalone)
  set(${result} "" PARENT_SCOPE)
  if(NOT ESBUILD OR NOT EXISTS ${web_folder}/src/main.tsx)
    return()
  endif()
  set(files ${folder}/app.js ${folder}/app.css)
  add_custom_command(OUTPUT ${files}
    COMMAND ${ESBUILD} ${web_folder}/src/main.tsx ${esbuild_options} --format=esm
            --define:STANDALONE=${standalone} --outfile=${folder}/app.js
    DEPENDS ${page_sources}
    COMMENT "Bundling the page" VERBATIM)
  set(${result} ${files} PARENT_SCOPE)
endfunction()
