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
  if(NOT ESBUILD)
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

# `site` is the folder for a static web host. It is not built by default, as it needs clang, lld
# and wasi-libc.
set(site_parts ${PROJECT_BINARY_DIR}/site-parts)
set(wasm_build ${PROJECT_BINARY_DIR}/wasm)

add_custom_command(OUTPUT ${wasm_build}/CMakeCache.txt
  COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${wasm_build} -G ${CMAKE_GENERATOR}
          -DCMAKE_TOOLCHAIN_FILE=${PROJECT_SOURCE_DIR}/cmake/wasi.cmake
          -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}
          -DSPEARHIT_WERROR=${SPEARHIT_WERROR}
  COMMENT "Configuring the WebAssembly build, which needs clang, lld and wasi-libc" VERBATIM)
add_custom_target(wasm
  COMMAND ${CMAKE_COMMAND} --build ${wasm_build} --target spearhit
  DEPENDS ${wasm_build}/CMakeCache.txt VERBATIM)

# Every ending of four pieces, and three kings against two kings or a king and a man. The program
# keeps the files that are already there.
set(build_tables ${CMAKE_COMMAND} -E env SPEARHIT_HOME=${site_parts}/home $<TARGET_FILE:spearhit>
    endgame build --smallest)
add_custom_target(site_tables
  COMMAND ${build_tables} --pieces 4
  COMMAND ${build_tables} --material 0,3,1,1 VERBATIM)
add_dependencies(site_tables spearhit)

spearhit_bundle_page(site_page ${site_parts} true)
add_custom_target(site
  COMMAND ${CMAKE_COMMAND} -DESBUILD=${ESBUILD} "-DOPTIONS=${esbuild_options}"
          -DSITE=${PROJECT_BINARY_DIR}/site -DTABLES=${site_parts}/home
          "-DFILES=${site_page};${page_static_files};${wasm_build}/spearhit.wasm"
          -P ${web_folder}/site.cmake
  DEPENDS ${site_page} VERBATIM)
add_dependencies(site wasm site_tables)
