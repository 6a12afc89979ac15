// A captured graph forks and joins through events, and is launched three times.
__managed__ int left, right, total;

__global__ void copy(int *to, int plus) { *to = total + plus; }
__global__ void join() { total = left + right; }

int main() {
    cudaStream_t trunk, branch;
    cudaEvent_t forked, done;
    cudaStreamCreate(&trunk);
    cudaStreamCreate(&branch);
    cudaEventCreate(&forked);
    cudaEventCreate(&done);
    cudaGraph_t graph;
    cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal);
    cudaEventRecord(forked, trunk);
    cudaStreamWaitEvent(branch, forked);
    copy<<<1, 1, 0, trunk>>>(&left, 1);
    copy<<<1, 1, 0, branch>>>(&right, 2);
    cudaEventRecord(done, branch);
    cudaStreamWaitEvent(trunk, done);
    join<<<1, 1, 0, trunk>>>();
    cudaStreamEndCapture(trunk, &graph);
    cudaGraphExec_t runnable;
    cudaGraphInstantiate(&runnable, graph, 0);
    for (int i = 0; i < 3; i++) cudaGraphLaunch(runnable, trunk);
    cudaStreamSynchronize(trunk);
    cudaGraphExecDestroy(runnable);
    cudaGraphDestroy(graph);
    return total != 21;
}
