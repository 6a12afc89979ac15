cmake_minimum_required(VERSION 3.25)
project(toolkit LANGUAGES CXX)
find_package(CUDAToolkit REQUIRED)

add_custom_command(
  OUTPUT sums.o
  COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -c ${PROJECT_SOURCE_DIR}/../sums.cu -o sums.o
  VERBATIM)
add_executable(sums ../main.cpp sums.o)
target_link_libraries(sums CUDA::cudart_static CUDA::cuda_driver)
