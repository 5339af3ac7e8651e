# A project outside tilefall, which uses it as the docs say: installed, or from its source.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(TILEFALL_SOURCE)
  add_subdirectory(${TILEFALL_SOURCE} tilefall)
else()
  find_package(tilefall CONFIG REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE tilefall::tilefall)
