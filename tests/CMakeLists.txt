find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(SOFTWARP_LIT NAMES lit lit.py HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# Makes the .ll, .cu and .test files under tests/NAME one ctest test of that name.
# By hand: lit -sv build/tests/NAME[/FILE]
function(softwarp_add_lit_suite name)
  add_test(NAME ${name} COMMAND ${SOFTWARP_LIT} -sv --no-progress-bar ${CMAKE_BINARY_DIR}/tests/${name})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
