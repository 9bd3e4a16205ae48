# The tests in C and C++. They use an installed samestep, as any other project does. `.ci/c` runs them.
cmake_minimum_required(VERSION 3.16)
project(samestep_tests C CXX)
find_package(samestep REQUIRED)
find_package(Threads REQUIRED)
enable_testing()

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wshadow -pedantic -Werror -g)
add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)

add_library(support OBJECT support/game.c support/support.c support/trace.c)
target_include_directories(support PUBLIC support $<TARGET_PROPERTY:samestep::shared,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(support PUBLIC m Threads::Threads)

# The manual's C, of which the first block is a program and the others follow it in one file.
set(manual "${PROJECT_SOURCE_DIR}/../../../../docs/c.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manual}")
execute_process(COMMAND sed -n [[/^```c$/,/^```$/{/^```/!p}]] "${manual}" OUTPUT_FILE "${PROJECT_BINARY_DIR}/manual.c")

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
list(APPEND sources "${PROJECT_BINARY_DIR}/manual.c")
foreach(source ${sources})
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} "${source}")
    target_link_libraries(${name} support $<IF:$<STREQUAL:${name},golden>,samestep::static,samestep::shared>)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/../../../../golden")
endforeach()
