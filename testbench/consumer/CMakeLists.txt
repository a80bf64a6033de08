# A platform of someone else's. It takes Durango from an installed copy, or from DURANGO_GIT_URL.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17 CACHE STRING "The standard that SystemC was built with")

if(DURANGO_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(Durango GIT_REPOSITORY ${DURANGO_GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(Durango)
elseif(NOT TARGET Durango::platform)
    find_package(Durango 0.1 REQUIRED)
endif()

add_executable(own_platform own_platform.cpp)
target_link_libraries(own_platform PRIVATE Durango::platform)
add_executable(own_policies own_policies.cpp)
target_link_libraries(own_policies PRIVATE Durango::platform)

enable_testing()
add_test(NAME consumer.platform COMMAND own_platform)
add_test(NAME consumer.policies COMMAND own_policies run ${CMAKE_CURRENT_SOURCE_DIR}/policies.yaml --check)
