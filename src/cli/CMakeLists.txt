find_package(CLI11 2.1 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

add_executable(tilefall_command)
tilefall_configure(tilefall_command)
tilefall_add_folder(tilefall_command ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tilefall_command PRIVATE
  tilefall::tilefall CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
set_target_properties(tilefall_command PROPERTIES OUTPUT_NAME tilefall)
