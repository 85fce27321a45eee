# Script behind the target `npm_package`: fills dist/ from the static site in SITE.

set(dist ${CMAKE_CURRENT_LIST_DIR}/dist)
file(REMOVE_RECURSE ${dist})
foreach(name spearhit.wasm spearhit-plain.wasm tables.json tables.bin worker.js detect.js notices.txt
             embed.js embed-engine.html embed-engine.js)
  file(COPY ${SITE}/${name} DESTINATION ${dist})
endforeach()
file(COPY ${CMAKE_CURRENT_LIST_DIR}/../../LICENSE DESTINATION ${dist})

execute_process(COMMAND ${ESBUILD} src/browser.ts src/node.ts src/node_worker.ts --bundle --format=esm
                        --external:node:* --log-level=warning --outdir=${dist}
                WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR} RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "Could not bundle the npm package")
endif()

# The constants after the types are the page's own.
file(READ ${CMAKE_CURRENT_LIST_DIR}/../../web/src/contract.ts contract)
string(REGEX REPLACE "[^\n]*\nexport const .*" "" types "${contract}")
file(WRITE ${dist}/contract.d.ts "${types}")
