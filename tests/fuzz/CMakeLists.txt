set(cpus native)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  list(APPEND cpus haswell)
endif()
add_test(NAME random_kernels
  COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/compare_engines.py --compiler $<TARGET_FILE:swcc> --count 300 --cpu ${cpus})
