# The sources become a bitcode file for each kind of device, which the kernel compiler links into kernels.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

# The kernel compiler vectorizes across lanes, and results must not depend on the CPU: no vectorizers, no contraction.
set(flags --target=nvptx64-nvidia-cuda -march=sm_80 --cuda-feature=+ptx85 -nogpulib --cuda-path= -std=c++20 -O2 -Wall -Wextra
    -ffp-contract=off -fno-math-errno -fno-vectorize -fno-slp-vectorize -fno-jump-tables -mllvm -inline-threshold=10000
    -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-convergent-functions
    -I${PROJECT_SOURCE_DIR}/src -I${PROJECT_SOURCE_DIR}/include)
# The standard headers are the host's, whose data layout the device shares.
list(TRANSFORM CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES PREPEND -isystem OUTPUT_VARIABLE host_includes)
list(APPEND flags ${host_includes} -D__${CMAKE_SYSTEM_PROCESSOR}__ -D_GNU_SOURCE)

foreach(source IN LISTS sources)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  string(MAKE_C_IDENTIFIER ${name} module)
  set(module ${CMAKE_CURRENT_BINARY_DIR}/${module}.bc)
  add_custom_command(
    OUTPUT ${module}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang++ ${flags} -c -emit-llvm -MD -MF ${module}.d ${source} -o ${module}
    DEPENDS ${source}
    DEPFILE ${module}.d
    COMMENT "Building device bitcode ${name}"
    VERBATIM)
  if(NOT name MATCHES "^gpu/")
    list(APPEND devicelib ${module})
  endif()
  if(NOT name MATCHES "^cpu/")
    list(APPEND devicelib-gpu ${module})
  endif()
endforeach()

file(MAKE_DIRECTORY ${SOFTWARP_TOOLKIT_DIR}/libexec)
foreach(name devicelib devicelib-gpu)
  set(library ${SOFTWARP_TOOLKIT_DIR}/libexec/${name}.bc)
  add_custom_command(
    OUTPUT ${library}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-link ${${name}} -o ${library}
    DEPENDS ${${name}}
    COMMENT "Linking ${name}.bc"
    VERBATIM)
  list(APPEND libraries ${library})
endforeach()
add_custom_target(softwarp_devicelib ALL DEPENDS ${libraries})

# Never built: it puts the sources into compile_commands.json for clang-tidy.
add_library(softwarp_devicelib_sources OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(softwarp_devicelib_sources PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(softwarp_devicelib_sources PRIVATE softwarp_abi)
