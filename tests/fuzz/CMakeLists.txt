# One libFuzzer program for each *_fuzzer.cpp.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source ${fuzzers})
  get_filename_component(target ${source} NAME_WE)
  add_executable(${target} ${source})
  tilefall_configure(${target})
  target_link_libraries(${target} PRIVATE tilefall::tilefall)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()
