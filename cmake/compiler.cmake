# Language, warnings, optimisation and sanitizers for every target.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # Messages are cut to their buffers on purpose.
  add_compile_options(-Wno-format-truncation)
endif()
if(SPEARHIT_WERROR)
  add_compile_options(-Werror)
endif()

# Every x86-64 processor since 2008 counts bits in one instruction; wider ones are chosen at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-mpopcnt)
endif()

if(MINGW)
  # C99's printf, and Windows 8 or later.
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 _WIN32_WINNT=0x0602 WIN32_LEAN_AND_MEAN)
  # Its isfinite and isnan convert to float in a branch that is never taken.
  add_compile_options(-Wno-float-conversion)
  # GCC spills AVX registers to a stack that it has not aligned for them (its bug 54412).
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-Wa,-muse-unaligned-vector-move)
  endif()
endif()

if(SPEARHIT_SANITIZE)
  add_compile_options(-fsanitize=${SPEARHIT_SANITIZE} -fno-sanitize-recover=all -g1 -O1 -UNDEBUG)
  add_link_options(-fsanitize=${SPEARHIT_SANITIZE})
endif()
