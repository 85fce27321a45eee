# The library behind a few exports: spearhit.wasm, and spearhit-plain.wasm for a browser with no
# SIMD. Symbols and padding are dropped, and the stack comes first so that an overflow traps.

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
  target_link_options(${target} PRIVATE -mexec-model=reactor
                      -Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=4194304)
endforeach()

# embed.wasm has only what embed.c reaches, most of which is compiled again to be as small as can be.
get_target_property(small_sources spearhit_core SOURCES)
list(FILTER small_sources INCLUDE REGEX "/src/(rules|tree|notation)/")
add_executable(embed embed.c ${small_sources})
set_target_properties(embed PROPERTIES SUFFIX .wasm POSITION_INDEPENDENT_CODE OFF)
target_compile_options(embed PRIVATE -Oz -flto -mno-simd128)
target_link_libraries(embed PRIVATE spearhit_core)
target_link_options(embed PRIVATE -mexec-model=reactor
                    -Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576)
