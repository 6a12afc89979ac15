# LLVM as static libraries, with only the back ends that kernels are compiled for. A compiler linked to these needs no
# LLVM where it runs, and starts sooner.
add_library(softwarp_static_llvm INTERFACE)

set(unused ${LLVM_TARGETS_TO_BUILD})
list(REMOVE_ITEM unused X86 AArch64 NVPTX)

# By file, as LLVM's CMake targets bring in Polly and Z3. The linker takes only what is called.
file(GLOB archives ${LLVM_LIBRARY_DIR}/libLLVM*.a)
list(JOIN unused | pattern)
list(FILTER archives EXCLUDE REGEX "/libLLVM(${pattern})")
target_link_libraries(softwarp_static_llvm INTERFACE ${archives})

# LLD registers every back end and assembler, for link-time optimization, which kernels never get. Those calls repeat a
# harmless registration instead.
foreach(backend IN LISTS unused)
  foreach(part TargetInfo Target TargetMC AsmPrinter AsmParser)
    target_link_options(softwarp_static_llvm INTERFACE LINKER:--defsym=LLVMInitialize${backend}${part}=LLVMInitializeX86TargetInfo)
  endforeach()
endforeach()
target_link_options(softwarp_static_llvm INTERFACE LINKER:--defsym=_Z18getPollyPluginInfov=LLVMInitializeX86TargetInfo)

# At a fixed address, there are no tables of pointers to relocate at each start.
target_link_options(softwarp_static_llvm INTERFACE -no-pie LINKER:--gc-sections)
