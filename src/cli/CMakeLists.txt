add_executable(softwarp main.cpp info.cpp run.cpp)
target_link_libraries(softwarp PRIVATE softwarp_driver_support softwarp_runtime)
set_target_properties(softwarp PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${SOFTWARP_BIN_DIR}
  BUILD_RPATH_USE_ORIGIN ON)
add_dependencies(softwarp swcc softwarp-compiler)
