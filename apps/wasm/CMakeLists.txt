# The library behind a few exports: spearhit.wasm, and spearhit-plain.wasm for a browser with no
# SIMD. Symbols and padding are dropped, and the stack comes first so that an overflow traps.

set(reactor -mexec-model=reactor -Wl,--strip-all,--compress-relocations,--stack-first)

# spearhit-threads.wasm has a build folder of its own, since every file must use atomics. The C
# library does not, which heap.c allows for.
if(SPEARHIT_WASM_THREADS)
  add_executable(spearhit-threads exports.c ${PROJECT_SOURCE_DIR}/src/platform/wasi_threads/heap.c)
  set_target_properties(spearhit-threads spearhit_core PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  set_target_properties(spearhit-threads PROPERTIES SUFFIX .wasm)
  target_link_libraries(spearhit-threads PRIVATE spearhit_core)
  target_link_options(spearhit-threads PRIVATE ${reactor} -Wl,-z,stack-size=4194304
    -Wl,--shared-memory,--import-memory,--initial-memory=8388608,--max-memory=1073741824
    -Wl,--no-check-features,--export=__stack_pointer
    -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=posix_memalign,--wrap=free)
  return()
endif()

# These are compiled again with SIMD, and take the place of the library's own.
get_target_property(speed_sources spearhit_core SOURCES)
list(FILTER speed_sources INCLUDE REGEX "/src/(rules|endgame|engine)/")
add_executable(spearhit exports.c ${speed_sources})
target_compile_options(spearhit PRIVATE -msimd128)

add_executable(spearhit-plain exports.c)
foreach(target spearhit-plain spearhit_core)
  target_compile_options(${target} PRIVATE -mno-simd128)
endforeach()
# The linker refuses code that needs more than these.
target_link_options(spearhit-plain PRIVATE -Xlinker --features=mutable-globals,sign-ext,nontrapping-fptoint)

set_target_properties(spearhit spearhit-plain spearhit_core PROPERTIES POSITION_INDEPENDENT_CODE OFF)
foreach(target spearhit spearhit-plain)
  set_target_properties(${target} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${target} PRIVATE spearhit_core)
  target_link_options(${target} PRIVATE ${reactor} -Wl,-z,stack-size=4194304)
endforeach()

# embed.wasm has only what embed.c reaches, most of which is compiled again to be as small as can be.
get_target_property(small_sources spearhit_core SOURCES)
list(FILTER small_sources INCLUDE REGEX "/src/(rules|tree|notation)/")
add_executable(embed embed.c ${small_sources})
set_target_properties(embed PROPERTIES SUFFIX .wasm POSITION_INDEPENDENT_CODE OFF)
target_compile_options(embed PRIVATE -Oz -flto -mno-simd128)
target_link_libraries(embed PRIVATE spearhit_core)
target_link_options(embed PRIVATE ${reactor} -Wl,-z,stack-size=1048576)
