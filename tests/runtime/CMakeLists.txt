find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(softwarp_runtime_tests ${sources})
target_link_libraries(softwarp_runtime_tests PRIVATE softwarp_runtime_core GTest::gtest_main)
add_test(NAME runtime_units COMMAND softwarp_runtime_tests)

softwarp_add_lit_suite(runtime)
