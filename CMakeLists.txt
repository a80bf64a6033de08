cmake_minimum_required(VERSION 3.25)
project(Durango VERSION 0.1.0 LANGUAGES CXX)

option(DURANGO_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(DURANGO_WERROR "Treat compiler warnings as errors; the presets turn this on" OFF)

if(PROJECT_IS_TOP_LEVEL)
    # SystemC checks at link time that its users have the standard that it was built with.
    set(CMAKE_CXX_STANDARD 17 CACHE STRING "The standard that SystemC was built with")
    set(CMAKE_CXX_EXTENSIONS OFF)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

function(durango_warnings target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion $<$<BOOL:${DURANGO_WERROR}>:-Werror>)
endfunction()

# Parsing SystemC's headers is most of a file's cost, so a unity build compiles each folder as one.
function(durango_group_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

add_subdirectory(models)
add_subdirectory(platform)
if(DURANGO_TESTS)
    enable_testing()
    add_subdirectory(testbench)
endif()
