// More weights are sent than the constant array holds.
__constant__ float weights[9];

int main() {
    float w[25] = {1};
    cudaMemcpyToSymbol(weights, w, sizeof(w)); // expect: bad-copy
}
