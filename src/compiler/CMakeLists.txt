add_library(softwarp_llvm INTERFACE)
target_include_directories(softwarp_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(softwarp_llvm INTERFACE softwarp_abi LLVM)

add_subdirectory(ptx)

find_library(LLD_ELF lldELF HINTS ${LLVM_LIBRARY_DIRS} REQUIRED)
find_library(LLD_COMMON lldCommon HINTS ${LLVM_LIBRARY_DIRS} REQUIRED)
find_package(ZLIB REQUIRED)
find_library(ZSTD zstd REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS
  *.cpp instrument/*.cpp native/*.cpp nvptx/*.cpp prepare/*.cpp program/*.cpp simd/*.cpp simd/*/*.cpp support/*.cpp threads/*.cpp)
add_library(softwarp_kernel_compiler STATIC ${sources})
target_link_libraries(softwarp_kernel_compiler PUBLIC softwarp_llvm PRIVATE softwarp_ptx ${LLD_ELF} ${LLD_COMMON} ZLIB::ZLIB ${ZSTD})
target_precompile_headers(softwarp_kernel_compiler PRIVATE support/llvm.h)
# Nearly all of a compile is spent inside LLVM, so our own passes gain nothing from a slower build.
target_compile_options(softwarp_kernel_compiler PRIVATE -O1 "SHELL:-Xclang -fno-pch-timestamp")

add_executable(softwarp-compiler tools/compiler_main.cpp)
set(tools softwarp-compiler)
if(BUILD_TESTING)
  find_package(CLI11 REQUIRED)
  add_executable(softwarp-opt tools/opt_main.cpp)
  list(APPEND tools softwarp-opt)
endif()
foreach(tool IN LISTS tools)
  target_link_libraries(${tool} PRIVATE softwarp_kernel_compiler)
  target_compile_options(${tool} PRIVATE -O0)
  set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${SOFTWARP_TOOLKIT_DIR}/libexec)
  add_dependencies(${tool} softwarp_devicelib)
endforeach()
