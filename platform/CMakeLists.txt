durango_library(platform analysis cli compile device exec gltf parse report results scenario simulation soc spirv
    study)
# The program and the OpenCL driver find each other by these relative paths, installed or not.
set(driver_folder ${CMAKE_INSTALL_LIBDIR}/durango)
file(RELATIVE_PATH program_to_driver /${CMAKE_INSTALL_BINDIR} /${driver_folder}/libdurango-opencl.so)
set_source_files_properties(durango/exec/guest_program.cpp PROPERTIES
    COMPILE_DEFINITIONS DURANGO_OPENCL_DRIVER="${program_to_driver}")
target_compile_definitions(durango_platform PRIVATE DURANGO_VERSION="${PROJECT_VERSION}")
target_link_libraries(durango_platform
    PUBLIC Durango::models
    PRIVATE Boost::program_options fmt::fmt LibArchive::LibArchive nlohmann_json::nlohmann_json PNG::PNG yaml-cpp
        PkgConfig::DurangoElf PkgConfig::DurangoGltf PkgConfig::DurangoHash PkgConfig::DurangoJpeg
        PkgConfig::DurangoZstd ZLIB::ZLIB)

add_executable(durango durango/cli/main.cpp)
add_executable(Durango::durango ALIAS durango)
target_link_libraries(durango PRIVATE Durango::platform)
durango_warnings(durango)
if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(durango PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(opencl)
    add_dependencies(durango durango_opencl)
    foreach(kind IN ITEMS scenario machine)
        add_custom_command(TARGET durango POST_BUILD VERBATIM
            COMMAND durango schema ${kind} --json ${PROJECT_BINARY_DIR}/share/durango/${kind}.schema.json)
    endforeach()
endif()

# The pages' styles and scripts, and Chart.js with its licence, go into the library as strings.
find_file(DURANGO_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED)
find_file(DURANGO_CHART_JS_LICENCE copyright PATHS /usr/share/doc/libjs-chart.js NO_DEFAULT_PATH REQUIRED)
file(READ ${DURANGO_CHART_JS} chart_library)
file(READ ${DURANGO_CHART_JS_LICENCE} chart_licence)
foreach(folder styles common run sweep compare)
    file(GLOB assets CONFIGURE_DEPENDS durango/report/web/${folder}/*)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})
    foreach(asset IN LISTS assets)
        file(READ ${asset} text)
        string(APPEND web_${folder} "${text}")
    endforeach()
endforeach()
configure_file(durango/report/web_assets.cpp.in generated/web_assets.cpp @ONLY)
target_sources(durango_platform PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated/web_assets.cpp)
target_include_directories(durango_platform PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

# SPIR-V's header has no names as strings, and messages need them.
file(STRINGS ${DURANGO_SPIRV_HEADER} spirv_enumerants
    REGEX "^ +(Op|BuiltIn|Dim|Execution|GroupOperation|ImageFormat|StorageClass)[A-Za-z0-9_]+ = [0-9]+,$")
string(REGEX REPLACE "[ ;]" "" spirv_enumerants "${spirv_enumerants}")
string(REPLACE "," "|" spirv_enumerants "|${spirv_enumerants}")
configure_file(durango/spirv/enumerant_names.hpp.in generated/spirv_enumerant_names.hpp @ONLY)
