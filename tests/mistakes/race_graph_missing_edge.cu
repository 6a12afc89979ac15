// The graph has no edge from the producer to the consumer.
#include <initializer_list>

__global__ void produce(int *v) { v[threadIdx.x] = threadIdx.x + 1; } // expect: race

__global__ void twice(int *v) { v[threadIdx.x] *= 2; } // expect: race

int main() {
    int *d_v;
    cudaMalloc(&d_v, 256);
    cudaMemset(d_v, 0, 256);
    cudaGraph_t graph;
    cudaGraphCreate(&graph, 0);
    void *arguments[] = {&d_v};
    for (void *kernel : {(void *)produce, (void *)twice}) {
        cudaKernelNodeParams launch = {kernel, dim3(1), dim3(64), 0, arguments, nullptr};
        cudaGraphNode_t node;
        cudaGraphAddKernelNode(&node, graph, nullptr, 0, &launch);
    }
    cudaGraphExec_t runnable;
    cudaGraphInstantiate(&runnable, graph, 0);
    cudaGraphLaunch(runnable, 0); // expect: race
    cudaDeviceSynchronize();
    cudaGraphExecDestroy(runnable);
    cudaGraphDestroy(graph);
    cudaFree(d_v);
}
