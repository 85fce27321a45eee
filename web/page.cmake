# Bundles the page. It needs esbuild, and Preact from npm; without them the program has no page.

set(web_folder ${CMAKE_CURRENT_LIST_DIR})
set(npm_lock ${web_folder}/package-lock.json)
set(npm_folder ${web_folder}/node_modules)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${npm_lock})
find_program(ESBUILD esbuild)
find_program(NPM npm)
if(ESBUILD AND NPM AND ${npm_lock} IS_NEWER_THAN ${npm_folder}/.package-lock.json)
  # A developer's linters and test tools stay installed; others are spared them.
  if(NOT EXISTS ${npm_folder}/typescript)
    set(npm_options --omit=dev)
  endif()
  message(STATUS "Installing the study page's packages with npm, in web/node_modules")
  execute_process(COMMAND ${NPM} ci ${npm_options} --no-audit --no-fund --fetch-retries=0
                  WORKING_DIRECTORY ${web_folder} OUTPUT_QUIET)
endif()
file(GLOB preact CONFIGURE_DEPENDS ${npm_folder}/preact/package.json)
if(NOT ESBUILD OR NOT preact)
  message(STATUS "Building without the study page, which needs esbuild and `npm ci --prefix web`")
  set(ESBUILD "")
endif()
set(esbuild_options --bundle --minify --target=es2020 --log-level=warning)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${web_folder}/src/*)
file(GLOB page_static_files CONFIGURE_DEPENDS ${web_folder}/static/*)

# Makes app.js, app.css and qr.js in `folder`, and lists them in `result`. `standalone` is true for a page
# that carries its own engine, and false for one that asks the server.
function(spearhit_bundle_page result folder standalone)
  set(${result} "" PARENT_SCOPE)
  if(NOT ESBUILD)
    return()
  endif()
  set(files ${folder}/app.js ${folder}/app.css ${folder}/qr.js)
  add_custom_command(OUTPUT ${files}
    COMMAND ${ESBUILD} ${web_folder}/src/main.tsx ${esbuild_options} --format=esm
            --define:STANDALONE=${standalone} --outfile=${folder}/app.js
    COMMAND ${ESBUILD} ${web_folder}/src/view/qr.ts ${esbuild_options} --format=esm
            --outfile=${folder}/qr.js
    DEPENDS ${page_sources} ${npm_lock}
    COMMENT "Bundling the page" VERBATIM)
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# `site` is the folder for a static web host. It is not built by default, as it needs clang, lld
# and wasi-libc.
set(site_parts ${PROJECT_BINARY_DIR}/site-parts)
set(wasm_files wasm/spearhit.wasm wasm/spearhit-plain.wasm wasm-threads/spearhit-threads.wasm)
list(TRANSFORM wasm_files PREPEND ${PROJECT_BINARY_DIR}/)

function(spearhit_add_wasm target folder)
  set(folder ${PROJECT_BINARY_DIR}/${folder})
  add_custom_command(OUTPUT ${folder}/CMakeCache.txt
    COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${folder} -G ${CMAKE_GENERATOR}
            -DCMAKE_TOOLCHAIN_FILE=${PROJECT_SOURCE_DIR}/cmake/wasi.cmake
            -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}
            -DSPEARHIT_WERROR=${SPEARHIT_WERROR} ${ARGN}
    COMMENT "Configuring the WebAssembly build, which needs clang, lld and wasi-libc" VERBATIM)
  add_custom_target(${target} COMMAND ${CMAKE_COMMAND} --build ${folder}
                    DEPENDS ${folder}/CMakeCache.txt VERBATIM)
endfunction()
spearhit_add_wasm(wasm wasm)
spearhit_add_wasm(wasm_threads wasm-threads -DSPEARHIT_WASM_THREADS=ON)

# Every ending of four pieces, and three kings against two kings or a king and a man. The program
# keeps the files that are already there.
set(build_tables ${CMAKE_COMMAND} -E env SPEARHIT_HOME=${site_parts}/home $<TARGET_FILE:spearhit>
    endgame build --smallest)
add_custom_target(site_tables
  COMMAND ${build_tables} --pieces 4
  COMMAND ${build_tables} --material 0,3,1,1 VERBATIM)
add_dependencies(site_tables spearhit)

spearhit_bundle_page(site_page ${site_parts} true)

# A site in the folder of the target's name. Any further words tell `endgame build` which larger
# tables to put beside it.
function(spearhit_add_site target)
  string(MAKE_C_IDENTIFIER "endings${ARGN}" home)
  set(home ${site_parts}/${home})
  if(ARGN)
    set(build_endings COMMAND ${CMAKE_COMMAND} -E env SPEARHIT_HOME=${home} $<TARGET_FILE:spearhit>
        endgame build ${ARGN})
  endif()
  add_custom_target(${target} ${build_endings}
    COMMAND ${CMAKE_COMMAND} -DESBUILD=${ESBUILD} "-DOPTIONS=${esbuild_options}"
            -DSITE=${PROJECT_BINARY_DIR}/${target} -DTABLES=${site_parts}/home -DENDINGS=${home}
            "-DFILES=${site_page};${page_static_files};${wasm_files}"
            -P ${web_folder}/site.cmake
    DEPENDS ${site_page} VERBATIM)
  add_dependencies(${target} wasm wasm_threads site_tables)
endfunction()

set(SPEARHIT_SITE_PIECES 4 CACHE STRING "Put Pool's tables of up to 5 or 6 pieces beside the site")
if(NOT SPEARHIT_SITE_PIECES MATCHES "^[456]$")
  message(FATAL_ERROR "SPEARHIT_SITE_PIECES must be 4, 5 or 6.")
elseif(SPEARHIT_SITE_PIECES GREATER 4)
  spearhit_add_site(site --pieces ${SPEARHIT_SITE_PIECES})
else()
  spearhit_add_site(site)
endif()
if(SPEARHIT_TESTS)
  spearhit_add_site(site_with_endings --material 1,2,1,2)
  add_dependencies(site_with_endings site)
endif()

# What `npm pack` in bindings/js packs.
add_custom_target(npm_package
  COMMAND ${CMAKE_COMMAND} -DESBUILD=${ESBUILD} -DSITE=${PROJECT_BINARY_DIR}/site
          -P ${PROJECT_SOURCE_DIR}/bindings/js/package.cmake VERBATIM)
add_dependencies(npm_package site)
