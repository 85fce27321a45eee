# The examples run the build's programs by name, which an emulator cannot.
if(CMAKE_CROSSCOMPILING)
  set_tests_properties(docs_examples PROPERTIES DISABLED ON)
endif()
