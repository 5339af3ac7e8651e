find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)

# A wheel needs only a compiler: nlohmann's headers come from a build requirement, which has no
# CMake package of its own.
if(SKBUILD)
  execute_process(COMMAND ${Python_EXECUTABLE} -c
    "import importlib.util as u; print(u.find_spec('nlohmann_json').submodule_search_locations[0])"
    OUTPUT_VARIABLE nlohmann_folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
  target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${nlohmann_folder}/include)
endif()
