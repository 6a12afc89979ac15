find_package(GTest REQUIRED)

add_executable(ptx_tests parser_test.cpp translate_test.cpp)
target_link_libraries(ptx_tests PRIVATE softwarp_ptx LLVM GTest::gtest_main)
target_compile_options(ptx_tests PRIVATE -O0)
add_test(NAME ptx_units COMMAND ptx_tests)

softwarp_add_lit_suite(ptx)
