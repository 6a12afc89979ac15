// Solves Laplace's equation on a square plate by Jacobi's method. Each MPI rank keeps a band of rows on the device,
// and hands MPI device pointers: to swap edge rows with its neighbours, to sum the residual, and to collect the result.
//
//   swcc -O2 -ccbin mpicxx examples/mpi_jacobi.cu -o jacobi
//   mpirun -np 2 --bind-to none ./jacobi [SIZE [STEPS]]
#include <mpi.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "check.h"

constexpr int kThreads = 256, kRowsPerBlock = 16;
constexpr int kLargestSize = 32768;

// The plate has `size` by `size` unknowns inside a fixed border. It starts rough, so that every row matters at once.
float initialValue(int row, int column) { return float((row * 37 + column * 11) % 101); }

__host__ __device__ float average(const float* at, int width) {
  return (at[-1] + at[1] + at[-width] + at[width]) * 0.25f;
}

// Updates rows 1 to `rows`, and adds the squares of the changes to `residual`.
__global__ void relax(const float* from, float* to, int rows, int width, double* residual) {
  const int column = 1 + blockIdx.x * blockDim.x + threadIdx.x, first = 1 + blockIdx.y * kRowsPerBlock;
  double sum = 0;
  for (int row = first; row < first + kRowsPerBlock && row <= rows && column < width - 1; row++) {
    const int i = row * width + column;
    const float value = average(from + i, width), change = value - from[i];
    to[i] = value;
    sum += change * change;
  }
  for (int half = warpSize / 2; half > 0; half /= 2) sum += __shfl_down_sync(0xffffffff, sum, half);
  if (threadIdx.x % warpSize == 0) atomicAdd(residual, sum);
}

// Rows `first` and on of the plate as it starts.
std::vector<float> initialRows(int first, int rows, int width) {
  std::vector<float> values(size_t(rows) * width);
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < width; column++) values[row * width + column] = initialValue(first + row, column);
  }
  return values;
}

float* upload(const std::vector<float>& values) {
  float* device;
  CHECK(cudaMalloc(&device, values.size() * sizeof(float)));
  CHECK(cudaMemcpy(device, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice));
  return device;
}

// Rows 0 and rows + 1 of a band are copies of its neighbours' edges, or else the border.
void exchangeHalos(float* band, int rows, int width, int rank, int ranks) {
  const int above = rank > 0 ? rank - 1 : MPI_PROC_NULL, below = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL;
  MPI_Sendrecv(band + width, width, MPI_FLOAT, above, 0, band + (rows + 1) * width, width, MPI_FLOAT, below, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Sendrecv(band + rows * width, width, MPI_FLOAT, below, 0, band, width, MPI_FLOAT, above, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
}

// The same steps on the host alone must give the same plate, and but for the order of the sum, the same residual.
bool matchesSerial(const std::vector<float>& result, double residual, int size, int steps) {
  const int width = size + 2;
  std::vector<float> from = initialRows(0, width, width), to = from;
  double sum = 0;
  for (int step = 0; step < steps; step++, from.swap(to)) {
    sum = 0;
    for (int row = 1; row <= size; row++) {
      for (int i = row * width + 1; i <= row * width + size; i++) {
        to[i] = average(&from[i], width);
        sum += (to[i] - from[i]) * (to[i] - from[i]);
      }
    }
  }
  return std::equal(result.begin(), result.end(), from.begin() + width) && std::abs(residual - sum) <= 1e-5 * sum;
}

int solve(int size, int steps, int rank, int ranks) {
  const int width = size + 2;
  std::vector<int> counts(ranks), offsets(ranks);
  for (int r = 0; r < ranks; r++) {
    offsets[r] = size * r / ranks * width;
    counts[r] = size * (r + 1) / ranks * width - offsets[r];
  }
  const int rows = counts[rank] / width;
  const std::vector<float> start = initialRows(offsets[rank] / width, rows + 2, width);
  float *from = upload(start), *to = upload(start);
  double* residual;
  CHECK(cudaMalloc(&residual, sizeof(double)));

  const dim3 grid((size + kThreads - 1) / kThreads, (rows + kRowsPerBlock - 1) / kRowsPerBlock);
  const double began = MPI_Wtime();
  for (int step = 0; step < steps; step++, std::swap(from, to)) {
    CHECK(cudaMemsetAsync(residual, 0, sizeof(double)));
    relax<<<grid, kThreads>>>(from, to, rows, width, residual);
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());  // MPI knows nothing of streams
    exchangeHalos(to, rows, width, rank, ranks);
    MPI_Allreduce(MPI_IN_PLACE, residual, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  }
  const double seconds = MPI_Wtime() - began;

  std::vector<float> result(rank == 0 ? size_t(size) * width : 0);
  MPI_Gatherv(from + width, counts[rank], MPI_FLOAT, result.data(), counts.data(), offsets.data(), MPI_FLOAT, 0,
              MPI_COMM_WORLD);
  double squares;
  CHECK(cudaMemcpy(&squares, residual, sizeof squares, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(from));
  CHECK(cudaFree(to));
  CHECK(cudaFree(residual));
  if (rank != 0) return EXIT_SUCCESS;

  int multiprocessors;
  CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  printf("Ranks: %d; multiprocessors of each: %d\n", ranks, multiprocessors);
  printf("%d steps on %dx%d took %.3f s; residual %.4g\n", steps, size, size, seconds, std::sqrt(squares));
  return verdict(matchesSerial(result, squares, size, steps));
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank, ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int size = argc > 1 ? atoi(argv[1]) : 1025, steps = argc > 2 ? atoi(argv[2]) : 100;
  const bool valid = size >= ranks && size <= kLargestSize && steps > 0;
  if (!valid && rank == 0) fprintf(stderr, "SIZE must be from %d to %d, and STEPS at least 1\n", ranks, kLargestSize);
  const int status = valid ? solve(size, steps, rank, ranks) : EXIT_FAILURE;
  MPI_Finalize();
  return status;
}
