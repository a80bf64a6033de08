find_package(GTest REQUIRED)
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
target_link_libraries(durango_test_support PUBLIC Durango::platform GTest::gmock fmt::fmt nlohmann_json::nlohmann_json
    PkgConfig::DurangoJpeg PkgConfig::DurangoZstd PNG::PNG ZLIB::ZLIB)
durango_test_code(durango_test_support)

set(levels unit block system)
set(DURANGO_TLM_EXAMPLES /usr/share/doc/libsystemc/examples/tlm/common CACHE PATH "Accellera's example models")
if(EXISTS ${DURANGO_TLM_EXAMPLES}/src/select_initiator.cpp)
    list(APPEND levels interop)
    # A suppression needs whole stacks, which the fast unwinder loses in the system's libraries.
    set(interop_properties
        ENVIRONMENT "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/interop/leaks.supp':fast_unwind_on_malloc=0")
else()
    message(WARNING "Accellera's examples are not in ${DURANGO_TLM_EXAMPLES}, so the interop tests are left out")
endif()

foreach(level IN LISTS levels)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${level}/*.cpp)
    add_executable(${level}_tests ${sources})
    target_link_libraries(${level}_tests PRIVATE durango_test_support)
    durango_test_code(${level}_tests)
    gtest_discover_tests(${level}_tests TEST_PREFIX ${level}. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
        PROPERTIES TIMEOUT 600 ${${level}_properties})
endforeach()

add_test(NAME system.slurm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/system/slurm_test.sh $<TARGET_FILE:durango>)
set_tests_properties(system.slurm PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)

# The link check accepts the standard that SystemC has, and explains another, however the host supplies SystemC.
set(other_standard 20)
if(NOT CMAKE_CXX_STANDARD EQUAL 17)
    set(other_standard 17)
endif()
foreach(way IN ITEMS pkg_config package interface source)
    foreach(standard IN ITEMS ${CMAKE_CXX_STANDARD} ${other_standard})
        add_test(NAME interop.link_check.${way}.${standard} COMMAND ${CMAKE_COMMAND} --fresh -G ${CMAKE_GENERATOR}
            -S ${CMAKE_CURRENT_SOURCE_DIR}/interop/link_check -B link_check/${way}_${standard} --no-warn-unused-cli
            -DWAY=${way} -DCMAKE_CXX_STANDARD=${standard} -DSYSTEMC_STANDARD=${CMAKE_CXX_STANDARD})
    endforeach()
    set_tests_properties(interop.link_check.${way}.${other_standard} PROPERTIES
        PASS_REGULAR_EXPRESSION "SystemC was built as C\\+\\+${CMAKE_CXX_STANDARD}, .*CMAKE_CXX_STANDARD[ \n]+to")
endforeach()

if(TARGET interop_tests)
    set(examples at_initiator_annotated at_initiator_explicit select_initiator at_target_1_phase at_target_2_phase
        at_target_4_phase memory report traffic_generator)
    list(TRANSFORM examples REPLACE ".+" "${DURANGO_TLM_EXAMPLES}/src/\\0.cpp")
    add_library(accellera_examples STATIC ${examples})
    set_target_properties(accellera_examples PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    target_compile_options(accellera_examples PRIVATE -O0 -w)
    target_include_directories(accellera_examples SYSTEM PUBLIC ${DURANGO_TLM_EXAMPLES}/include)
    target_link_libraries(accellera_examples PUBLIC Durango::systemc)
    target_link_libraries(interop_tests PRIVATE accellera_examples)
endif()

# A program that only runs `durango`.
function(durango_driver target folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${target} ${sources})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/models)
    target_link_libraries(${target} PRIVATE Boost::program_options fmt::fmt nlohmann_json::nlohmann_json)
    durango_test_code(${target})
endfunction()

set(validate /usr/bin/python3 -B -m validation --program $<TARGET_FILE:durango> --cache validation --jobs 1 --check)
add_test(NAME validation.slice COMMAND ${validate})
add_test(NAME validation.slice_with_a_fault COMMAND ${validate} --only ^console/SoA --set dram.channels=1)
set_tests_properties(validation.slice_with_a_fault PROPERTIES PASS_REGULAR_EXPRESSION "SoA GARLIC got worse")
add_test(NAME validation.harness COMMAND /usr/bin/python3 -B -m unittest validation.harness_test)
add_test(NAME validation.references COMMAND /usr/bin/python3 -B -m unittest validation.references_test)
add_test(NAME validation.boards COMMAND /usr/bin/python3 -B -m unittest validation.boards.machines_test)
set_tests_properties(validation.slice validation.slice_with_a_fault validation.harness validation.references
    validation.boards PROPERTIES TIMEOUT 600 ENVIRONMENT
    "DURANGO_PROGRAM=$<TARGET_FILE:durango>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}:${PROJECT_SOURCE_DIR}/platform/python")

file(GLOB sources CONFIGURE_DEPENDS soak/*.cpp)
add_executable(durango_soak ${sources})
target_link_libraries(durango_soak PRIVATE Durango::platform Boost::program_options)
durango_warnings(durango_soak)
durango_group_by_folder(durango_soak)
add_test(NAME soak.slice COMMAND durango_soak --machines 20 --transactions 10000)

# It only runs `durango`, but it is optimised, because its reference model draws every pixel.
file(GLOB sources CONFIGURE_DEPENDS scenario_soak/*.cpp)
add_executable(durango_scenario_soak ${sources})
target_include_directories(durango_scenario_soak PRIVATE ${PROJECT_SOURCE_DIR}/models)
target_compile_definitions(durango_scenario_soak PRIVATE DURANGO_PROGRAM="$<TARGET_FILE:durango>")
target_compile_options(durango_scenario_soak PRIVATE -O1)
target_link_libraries(durango_scenario_soak PRIVATE Boost::program_options fmt::fmt)
add_dependencies(durango_scenario_soak durango)
durango_warnings(durango_scenario_soak)
durango_group_by_folder(durango_scenario_soak)
add_test(NAME soak.scenarios COMMAND durango_scenario_soak --scenarios 300 --jobs 1)
add_test(NAME soak.scenarios_with_races COMMAND durango_scenario_soak --scenarios 100 --jobs 1 --remove-a-step)
add_test(NAME soak.scenarios_without_flushes
    COMMAND durango_scenario_soak --scenarios 20 --jobs 1 --shrink 1 --leave-out-flushes)
set_tests_properties(soak.scenarios_without_flushes PROPERTIES PASS_REGULAR_EXPRESSION "shrunk: wrong byte"
    ENVIRONMENT TMPDIR=${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME reference.blocks
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/llvmpipe/blocks.py --program $<TARGET_FILE:durango> --blocks 4096)
function(durango_comparison name)
    add_test(NAME reference.${name} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/llvmpipe/compare.py ${ARGN}
        --program $<TARGET_FILE:durango> --out ${CMAKE_CURRENT_BINARY_DIR}/llvmpipe)
endfunction()
durango_comparison(cases cases --timing full "eye_shaded|instanced/indexed_3|order_after|blend/operation/sub|two_sided/4|\
texel/bc7$|sampled_trilinear|anisotropic/4|quad_fractional_odd_cw|after_geometry")
durango_comparison(random_draws random --count 10)
durango_comparison(watertight watertight --count 10)
durango_comparison(cases_with_a_fault cases ^scissor --durango-only "{cull: back}")
durango_comparison(watertight_with_a_fault watertight --count 1 --durango-only "{wireframe: true}")
set_tests_properties(reference.cases_with_a_fault PROPERTIES PASS_REGULAR_EXPRESSION "FAILED scissor: less than")
set_tests_properties(reference.watertight_with_a_fault PROPERTIES PASS_REGULAR_EXPRESSION "missed or hit twice")
add_test(NAME soak.verdicts
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/verdict_soak/soak.py $<TARGET_FILE:durango> --seed 29 --cases 20)
add_test(NAME sampling.accuracy
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/sampling_accuracy/compare.py $<TARGET_FILE:durango>
    --only stream alu latency rising alu_then_memory launches overlapping_launches shaded_screen)

add_test(NAME pages COMMAND /usr/bin/python3 -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/pages -p *_test.py)
set_tests_properties(pages PROPERTIES ENVIRONMENT DURANGO=$<TARGET_FILE:durango> TIMEOUT 900)

foreach(suite IN ITEMS run arrays sweep interruption examples manual schema completion)
    add_test(NAME python.${suite} COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider
        ${CMAKE_CURRENT_SOURCE_DIR}/python/test_${suite}.py)
    set_tests_properties(python.${suite} PROPERTIES TIMEOUT 600 ENVIRONMENT
        "DURANGO_PROGRAM=$<TARGET_FILE:durango>;PYTHONPATH=${PROJECT_SOURCE_DIR}/platform/python")
endforeach()

find_package(OpenCL REQUIRED)
durango_driver(durango_kernel_soak kernel_soak)
target_link_libraries(durango_kernel_soak PRIVATE OpenCL::OpenCL)
add_test(NAME soak.kernels COMMAND durango_kernel_soak --kernels 70 --timed 5 --jobs 1)
add_test(NAME soak.kernels_with_a_fault COMMAND durango_kernel_soak --seed 24 --kernels 2 --timed 0 --option=-Dfloor=ceil)
set_tests_properties(soak.kernels_with_a_fault PROPERTIES PASS_REGULAR_EXPRESSION "wrong byte[^\n]*\n[^\n]*floor")

add_subdirectory(opencl)
add_subdirectory(consumer)
foreach(program own_commands own_controls own_platform own_policies own_registers own_studies)
    durango_warnings(${program})
    target_compile_options(${program} PRIVATE -O0)
endforeach()
add_subdirectory(releases)
