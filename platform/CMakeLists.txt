find_package(Boost REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(yaml-cpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS durango/*.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/main\\.cpp$")
add_library(durango_platform STATIC ${sources})
add_library(Durango::platform ALIAS durango_platform)
target_include_directories(durango_platform PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(durango_platform PRIVATE DURANGO_VERSION="${PROJECT_VERSION}")
target_link_libraries(durango_platform
    PUBLIC Durango::models
    PRIVATE Boost::program_options fmt::fmt LibArchive::LibArchive nlohmann_json::nlohmann_json PNG::PNG yaml-cpp)
durango_warnings(durango_platform)
durango_group_by_folder(durango_platform)

add_executable(durango durango/cli/main.cpp)
target_link_libraries(durango PRIVATE Durango::platform)
durango_warnings(durango)
