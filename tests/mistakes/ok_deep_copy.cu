// Row pointers on the device lead to rows on the device. A host pointer comes along, and is never used.
struct Table {
    int *rows[2];
    const char *hostName;
};

__global__ void fill(const Table *table) { table->rows[blockIdx.x][threadIdx.x] = table->hostName != nullptr; }

int main() {
    Table table = {{}, "scores"}, *d_table;
    for (int *&row : table.rows) cudaMalloc(&row, 8 * sizeof(int));
    cudaMalloc(&d_table, sizeof(Table));
    cudaMemcpy(d_table, &table, sizeof(Table), cudaMemcpyHostToDevice);
    fill<<<2, 8>>>(d_table);
    int last = 0;
    cudaMemcpy(&last, &table.rows[1][7], sizeof(int), cudaMemcpyDefault);
    for (int *row : table.rows) cudaFree(row);
    cudaFree(d_table);
    return last != 1;
}
