# Work across machines. Open MPI is optional, and is loaded only under mpirun, so the program
# needs just its header here and starts no slower for it.

option(SPEARHIT_MPI "Support Open MPI if it is installed" ON)

if(SPEARHIT_MPI AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  find_package(MPI QUIET COMPONENTS C)
endif()
set(mpi_library ${MPI_mpi_LIBRARY})
if(SPEARHIT_MPI AND MPI_C_FOUND AND mpi_library)
  include(CheckSymbolExists)
  set(CMAKE_REQUIRED_INCLUDES ${MPI_C_INCLUDE_DIRS})
  check_symbol_exists(OPEN_MPI mpi.h HAVE_OPEN_MPI)
  unset(CMAKE_REQUIRED_INCLUDES)
endif()

if(SPEARHIT_MPI AND HAVE_OPEN_MPI)
  set(mpi_source ${CMAKE_CURRENT_LIST_DIR}/mpi/open_mpi.c)
  set_source_files_properties(${mpi_source} PROPERTIES
    COMPILE_DEFINITIONS "MPI_LIBRARY_PATH=\"${mpi_library}\"")
  target_include_directories(spearhit_core SYSTEM PRIVATE ${MPI_C_INCLUDE_DIRS})
  target_link_libraries(spearhit_core PUBLIC ${CMAKE_DL_LIBS})
  target_sources(spearhit_core PRIVATE ${mpi_source})
else()
  target_sources(spearhit_core PRIVATE ${CMAKE_CURRENT_LIST_DIR}/mpi/absent.c)
endif()
