find_package(Boost REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
include(GoogleTest)

function(durango_test_code target)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE
        DURANGO_PROGRAM="$<TARGET_FILE:durango>" DURANGO_ROOT="${PROJECT_SOURCE_DIR}")
    add_dependencies(${target} durango)
    durango_warnings(${target})
    durango_group_by_folder(${target})
    # The model does the work, so optimising the tests would only lengthen the build.
    target_compile_options(${target} PRIVATE -O0)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(durango_test_support OBJECT ${sources})
target_link_libraries(durango_test_support PUBLIC Durango::platform GTest::gmock nlohmann_json::nlohmann_json
    PkgConfig::TurboJpeg PNG::PNG ZLIB::ZLIB)
durango_test_code(durango_test_support)

foreach(level unit block system)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${level}/*.cpp)
    add_executable(${level}_tests ${sources})
    target_link_libraries(${level}_tests PRIVATE durango_test_support)
    durango_test_code(${level}_tests)
    gtest_discover_tests(${level}_tests TEST_PREFIX ${level}. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
        PROPERTIES TIMEOUT 600)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(durango_bench ${sources})
target_include_directories(durango_bench PRIVATE ${PROJECT_SOURCE_DIR}/models)
target_link_libraries(durango_bench PRIVATE Boost::program_options fmt::fmt nlohmann_json::nlohmann_json)
durango_test_code(durango_bench)
