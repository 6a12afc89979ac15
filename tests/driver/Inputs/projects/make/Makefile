# Names the toolkit in three ways: by PATH, by a variable that it sets, and by a folder written out.
CUDA_PATH := /absent/cuda
VPATH = $(SOURCES)

test: sums
	./sums

sums: main.o sums.o scale.o device.o
	g++ $^ -L/absent/cuda/lib64 -lcudart -o $@

main.o: main.cpp
	g++ -I/absent/cuda/include -c $< -o $@

device.o: sums.o scale.o
	nvcc -arch=sm_35 -dlink $^ -o $@

%.o: %.cu
	$(CUDA_PATH)/bin/nvcc -arch=sm_35 -dc $< -o $@
