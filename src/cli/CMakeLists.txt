add_executable(softwarp main.cpp exec.cpp info.cpp makefile.cpp run.cpp)
target_include_directories(softwarp PRIVATE ${PROJECT_SOURCE_DIR}/include)
# By name: the runtime has no soname, so a path given to the linker would be recorded as it stands.
target_link_directories(softwarp PRIVATE ${SOFTWARP_TOOLKIT_DIR}/lib64)
target_link_libraries(softwarp PRIVATE softwarp_driver_support -lsoftwarp_runtime)
set_target_properties(softwarp PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${SOFTWARP_BIN_DIR}
  BUILD_RPATH_USE_ORIGIN ON)
add_dependencies(softwarp swcc softwarp-compiler softwarp_runtime)
