# What build systems look for in a CUDA toolkit, beside the headers. Every link is relative, so the tree can be moved.
set(libraries ${SOFTWARP_TOOLKIT_DIR}/lib64)
file(MAKE_DIRECTORY ${SOFTWARP_TOOLKIT_DIR}/bin ${SOFTWARP_TOOLKIT_DIR}/nvvm/libdevice ${libraries})
file(CREATE_LINK ../../../bin/swcc ${SOFTWARP_TOOLKIT_DIR}/bin/nvcc SYMBOLIC)
file(CREATE_LINK lib64 ${SOFTWARP_TOOLKIT_DIR}/lib SYMBOLIC)

# Host code that Clang compiled with -fopenmp needs LLVM's OpenMP runtime, which g++ does not link.
find_library(SOFTWARP_OPENMP_LIBRARY libomp.so.5 REQUIRED)

# NVIDIA's libraries are linker scripts that name our runtime. As that has no soname, the linker records its whole path,
# and a program starts without a run path or LD_LIBRARY_PATH. `softwarp exec` puts stubs/ into LIBRARY_PATH: if lib64
# were there, CMake would take it for a system folder and leave out its -L.
foreach(name libcudart.so libcudart_static.a libcudadevrt.a libcuda.so libculibos.a libnvToolsExt.so)
  file(CONFIGURE OUTPUT ${libraries}/${name} CONTENT "INPUT(libsoftwarp_runtime.so AS_NEEDED(libomp.so.5))\n")
  file(CONFIGURE OUTPUT ${libraries}/stubs/${name} CONTENT "INPUT(../${name})\n")
endforeach()
