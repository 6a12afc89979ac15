// Setting a bit field reads the unset bits around it.
struct Cell {
    unsigned alive : 1, age : 7, spare : 24;
};

__managed__ int sum;

__global__ void seed(Cell *cells) {
    cells[threadIdx.x].alive = 1;
    cells[threadIdx.x].age = 3;
}

__global__ void count(const Cell *cells) {
    if (cells[threadIdx.x].alive) atomicAdd(&sum, cells[threadIdx.x].age);
}

int main() {
    Cell *d_cells;
    cudaMalloc(&d_cells, 32 * sizeof(Cell));
    seed<<<1, 32>>>(d_cells);
    count<<<1, 32>>>(d_cells);
    cudaDeviceSynchronize();
    cudaFree(d_cells);
    return sum != 96;
}
