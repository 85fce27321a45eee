# Some two hundred commands in turn, each of which may wait for a busy processor.
set_tests_properties(docs_examples PROPERTIES TIMEOUT 1800)

# The examples run the build's programs by name, which an emulator cannot.
if(CMAKE_CROSSCOMPILING)
  set_tests_properties(docs_examples PROPERTIES DISABLED ON)
endif()
