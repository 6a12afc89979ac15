// An asynchronous copy from ordinary memory has taken its data by the time that it returns.
int main() {
    int staging, v[4], *d_v;
    cudaMalloc(&d_v, sizeof(v));
    for (staging = 0; staging < 4; staging++)
        cudaMemcpyAsync(d_v + staging, &staging, sizeof(int), cudaMemcpyHostToDevice);
    cudaMemcpy(v, d_v, sizeof(v), cudaMemcpyDeviceToHost);
    cudaFree(d_v);
    return v[2] != 2;
}
