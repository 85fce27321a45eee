# For find_package(spearhit): gives spearhit::spearhit (shared) and spearhit::static.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/spearhit-targets.cmake)
