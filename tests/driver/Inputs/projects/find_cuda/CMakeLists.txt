cmake_minimum_required(VERSION 3.10)
project(find_cuda LANGUAGES C CXX)
find_package(CUDA 10.0 REQUIRED)

set(CUDA_SEPARABLE_COMPILATION ON)
list(APPEND CUDA_NVCC_FLAGS -gencode arch=compute_52,code=sm_52)
cuda_add_executable(sums ../main.cpp ../sums.cu ../scale.cu)
