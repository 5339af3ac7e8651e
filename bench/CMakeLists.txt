# The baselines get every advantage of this CPU; the library is built as users get it.
add_library(baselines STATIC)
tilefall_configure(baselines)
tilefall_add_folder(baselines ${CMAKE_CURRENT_SOURCE_DIR}/baselines)
target_include_directories(baselines PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(baselines PUBLIC tilefall::tilefall)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "arm|aarch")
  target_compile_options(baselines PRIVATE -O3 -mcpu=native)
else()
  target_compile_options(baselines PRIVATE -O3 -march=native)
endif()

# One program for each *_bench.cpp. The target `bench` runs them, one at a time.
file(GLOB benchmarks CONFIGURE_DEPENDS *_bench.cpp)
foreach(source ${benchmarks})
  get_filename_component(target ${source} NAME_WE)
  add_executable(${target} ${source})
  tilefall_configure(${target})
  target_link_libraries(${target} PRIVATE baselines)
  target_compile_definitions(${target} PRIVATE
    TILEFALL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TILEFALL_COMMAND="$<TARGET_FILE:tilefall_command>")
  list(APPEND runs COMMAND ${target})
endforeach()
add_custom_target(bench COMMAND tilefall_command --version ${runs} USES_TERMINAL)
