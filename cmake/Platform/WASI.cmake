# CMake knows this system by itself only from version 3.31.
set(WASI 1)
