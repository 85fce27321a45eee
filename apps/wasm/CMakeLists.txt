# spearhit.wasm: the library behind a few exports. Symbols are dropped, and the stack comes first
# so that an overflow traps.

add_executable(spearhit exports.c)
set_target_properties(spearhit PROPERTIES SUFFIX .wasm)
set_target_properties(spearhit spearhit_core PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_link_libraries(spearhit PRIVATE spearhit_core)
target_link_options(spearhit PRIVATE -mexec-model=reactor
                    -Wl,--strip-all,--stack-first,-z,stack-size=4194304)
