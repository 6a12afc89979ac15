// An array of row pointers is copied to the device, but the rows stay on the host.
__global__ void twice(int **rows) {
    rows[blockIdx.x][threadIdx.x] *= 2; // expect: host-pointer-on-device
}

int main() {
    int first[8] = {1}, second[8] = {2}, *rows[2] = {first, second}, **d_rows;
    cudaMalloc(&d_rows, sizeof(rows));
    cudaMemcpy(d_rows, rows, sizeof(rows), cudaMemcpyHostToDevice);
    twice<<<2, 8>>>(d_rows);
    cudaDeviceSynchronize();
    cudaFree(d_rows);
}
