cmake_minimum_required(VERSION 3.25)
project(Durango VERSION 0.1.0 DESCRIPTION "A SystemC/TLM-2.0 model of the Xbox One SoC" LANGUAGES CXX)

option(DURANGO_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(DURANGO_WERROR "Treat compiler warnings as errors; the presets turn this on" OFF)

if(PROJECT_IS_TOP_LEVEL)
    # SystemC checks at link time that its users have the standard that it was built with.
    set(CMAKE_CXX_STANDARD 17 CACHE STRING "The standard that SystemC was built with")
    set(CMAKE_CXX_EXTENSIONS OFF)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
endif()

include(GNUInstallDirs)
include(cmake/DurangoDependencies.cmake)

function(durango_warnings target)
    if(PROJECT_IS_TOP_LEVEL)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion $<$<BOOL:${DURANGO_WERROR}>:-Werror>)
    endif()
endfunction()

# Parsing SystemC's headers is most of a file's cost, so each folder compiles as one.
function(durango_group_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    if(NOT DEFINED CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    endif()
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# One of the two libraries, from all the sources below the current folder.
function(durango_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS durango/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/cli/main\\.cpp$")
    add_library(durango_${name} STATIC ${sources})
    add_library(Durango::${name} ALIAS durango_${name})
    set_target_properties(durango_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(durango_${name} PUBLIC
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_compile_features(durango_${name} PUBLIC cxx_std_17)
    # GCC's inline "rep movs" is slow for copies of a line or less.
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
        target_compile_options(durango_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-mstringop-strategy=libcall>)
    endif()
    durango_warnings(durango_${name})
    durango_group_by_folder(durango_${name})
endfunction()

add_subdirectory(models)
add_subdirectory(platform)
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Packaging.cmake)
    # The program looks for its scenarios where they are installed, relative to itself.
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/durango)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scenarios ${PROJECT_BINARY_DIR}/share/durango/scenarios SYMBOLIC)
endif()
if(DURANGO_TESTS)
    enable_testing()
    add_subdirectory(testbench)
endif()
