# The installed tree, which can be moved, and the Debian package.
include(CMakePackageConfigHelpers)

# The two builds of scripts/package.sh. COMPILE_FLAGS does not reach the folders that are optimised less.
# Code that the training did not reach, such as that for another host's vector extensions, is optimised as usual.
# Warnings are left to the ordinary build, since those of the optimiser change with the profile.
set(DURANGO_PROFILE "" CACHE STRING "The step of profile-guided optimisation with GCC: generate or use")
if(DURANGO_PROFILE STREQUAL generate)
    set_target_properties(durango_models durango_platform PROPERTIES COMPILE_FLAGS "-fprofile-generate -w")
    target_link_options(durango PRIVATE -fprofile-generate)
elseif(DURANGO_PROFILE STREQUAL use)
    set_target_properties(durango_models durango_platform PROPERTIES
        COMPILE_FLAGS "-fprofile-use -fprofile-partial-training -w")
elseif(DURANGO_PROFILE)
    message(FATAL_ERROR "DURANGO_PROFILE is ${DURANGO_PROFILE}; expected generate or use")
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Durango)
install(TARGETS durango_models durango_platform durango EXPORT DurangoTargets)
# It has no entry in /etc/OpenCL/vendors, so no other program sees the device.
install(TARGETS durango_opencl DESTINATION ${CMAKE_INSTALL_LIBDIR}/durango)
install(EXPORT DurangoTargets NAMESPACE Durango:: DESTINATION ${package_folder})
install(DIRECTORY models/durango TYPE INCLUDE FILES_MATCHING PATTERN *.hpp)
install(DIRECTORY platform/durango/hazards platform/durango/runtime platform/durango/soc
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/durango FILES_MATCHING PATTERN *.hpp
    REGEX "/(argument_.*|bulk_access|image_arguments|layers|lease|shader_arguments|staleness|step_registry|texel_rectangle)\\.hpp$" EXCLUDE)
foreach(header cli/run_cli device/buffer device/command_list device/device device/fence device/program device/queue
        report/report results/results run/run simulation/run_options simulation/simulation)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES platform/durango/${header}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/durango/${folder})
endforeach()
install(DIRECTORY scenarios DESTINATION ${CMAKE_INSTALL_DATADIR}/durango)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/durango)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/durango)
install(FILES ${PROJECT_BINARY_DIR}/share/durango/scenario.schema.json ${PROJECT_BINARY_DIR}/share/durango/machine.schema.json
    DESTINATION ${CMAKE_INSTALL_DATADIR}/durango)
install(FILES platform/completion/durango.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
    RENAME durango)
install(FILES platform/completion/_durango DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES platform/completion/durango.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(DIRECTORY platform/python/durango DESTINATION lib/python3/dist-packages PATTERN __pycache__ EXCLUDE)
install(SCRIPT cmake/PythonPath.cmake)

configure_file(cmake/DurangoConfig.cmake.in DurangoConfig.cmake @ONLY)
write_basic_package_version_file(DurangoConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/DurangoConfig.cmake ${PROJECT_BINARY_DIR}/DurangoConfigVersion.cmake
    cmake/DurangoDependencies.cmake cmake/DurangoSystemC.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH pkgconfig_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(cmake/durango.pc.in durango.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/durango.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Durango project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS pkg-config libsystemc-dev libyaml-cpp-dev libboost-program-options-dev
    nlohmann-json3-dev libfmt-dev libarchive-dev zlib1g-dev libzstd-dev libturbojpeg0-dev libpng-dev libelf-dev libdw-dev nettle-dev libtinygltf-dev libglm-dev ocl-icd-libopencl1
    clang-15 llvm-15 lld-15 rocm-device-libs glslang-tools spirv-tools python3-numpy python3-pandas)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/cmake/prerm)
include(CPack)
