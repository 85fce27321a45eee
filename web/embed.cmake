# Part of site.cmake: adds embed.js, which holds its own rules and styles, and its engine's frame.

set(embed ${CMAKE_CURRENT_LIST_DIR}/src/embed)
file(COPY ${embed}/embed-engine.html DESTINATION ${SITE})
execute_process(COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${SITE}/../wasm
                        ${ESBUILD} embed=${embed}/element.tsx embed-engine=${embed}/engine_frame.ts
                        ${OPTIONS} --loader:.wasm=binary --loader:.css=text --define:STANDALONE=true
                        --outdir=${SITE}
                RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "Could not bundle the board for other pages")
endif()
