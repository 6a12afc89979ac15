// Evaluates expressions on every triple of twenty edge values, and prints a hash of each one's results.
// A program lists them with CASE inside SWEEP { ... }. Given an argument, it prints every result, to find a difference.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

typedef unsigned long long Bits;

struct Edge {
  unsigned r;            // a word
  unsigned n;            // a bit count or position
  Bits l;                // a double word
  float f;
  double d;
  unsigned short h, b;   // a half and a bfloat16
  unsigned h2, b2;       // pairs of them
};

const int Edges = 20, Triples = Edges * Edges * Edges;

struct Results {
  Bits *next;
  std::vector<const char *> *names;
};

template <class T> __device__ Bits bitsOf(T value) {
  Bits bits = 0;
  memcpy(&bits, &value, sizeof value);
  return bits;
}
// The payload of a float's or a double's NaN is not compared.
__device__ inline Bits bitsOf(float value) { return value == value ? __float_as_uint(value) : 0x7fffffff; }
__device__ inline Bits bitsOf(double value) { return value == value ? __double_as_longlong(value) : ~0ull; }

#ifdef __CUDA_ARCH__
#define NAMED_CASE(name, ...) { *results.next = bitsOf(__VA_ARGS__); results.next += Triples; }
#else
#define NAMED_CASE(name, ...) results.names->push_back(name);
#endif
#define CASE(...) NAMED_CASE(#__VA_ARGS__, __VA_ARGS__)
#define SWEEP __host__ __device__ void sweep(Results results, Edge a, Edge b, Edge c)

// PTX whose result and three sources have the types of the named members of Edge.
#define CONSTRAINT_r "r"
#define CONSTRAINT_n "r"
#define CONSTRAINT_l "l"
#define CONSTRAINT_f "f"
#define CONSTRAINT_d "d"
#define CONSTRAINT_h "h"
#define CONSTRAINT_b "h"
#define CONSTRAINT_h2 "r"
#define CONSTRAINT_b2 "r"
#ifdef __CUDA_ARCH__
#define PTX(text, D, A, B, C) { \
    decltype(a.D) result; \
    asm(text : "=" CONSTRAINT_##D(result) : CONSTRAINT_##A(a.A), CONSTRAINT_##B(b.B), CONSTRAINT_##C(c.C)); \
    CASE(result) \
  }
#else
#define PTX(text, D, A, B, C) NAMED_CASE(text)
#endif
#define PTX1(opcode, D, A) PTX(opcode " %0, %1;", D, A, r, r)
#define PTX2(opcode, D, A, B) PTX(opcode " %0, %1, %2;", D, A, B, r)
#define PTX3(opcode, D, A, B, C) PTX(opcode " %0, %1, %2, %3;", D, A, B, C)

SWEEP;

__global__ void sweepAll(const Edge *edges, Bits *out) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  sweep(Results{out + t, nullptr}, edges[t % Edges], edges[t / Edges % Edges], edges[t / Edges / Edges]);
}

int main(int argc, char **) {
  const unsigned r[Edges] = {0, 1, 2, 0x7f, 0x80, 0xff, 0x7fff, 0x8000, 0xffff, 0x807fff, 0x1000001, 0x1010001, 0x12345678,
                             0x7fffffff, 0x80000000, 0x80ff7f01, 0xfedc80a0, 0xffff7fff, 0xffffff7f, 0xffffffff};
  const unsigned n[Edges] = {0, 1, 2, 3, 5, 8, 15, 16, 17, 24, 31, 32, 33, 63, 64, 65, 255, 256, 260, 0x80000003};
  const float f[Edges] = {0, -0.f, 1, -1.5f, .1f, 2.5f, 2049, -2051.5f, 65520, 1.00390625f, 3e-8f, -1e-40f, 0x1p-126f,
                          0x1.fffffep-1f, 3e9f, -1e19f, 3.4e38f, INFINITY, -INFINITY, NAN};
  const double d[Edges] = {0, -0., 1, -1.5, .1, 2.5, 2049.0000000001, -32768.5, 65519.99999999, 1.00390625 + 0x1p-40,
                           0x1.00000001p-25, -1e-40, 1e-310, 0x1p-1022, 4294967295.5, -1e19, 1.7e308, INFINITY, -INFINITY, NAN};
  const unsigned short h[Edges] = {0, 0x8000, 1, 0x83ff, 0x400, 0x2e66, 0x3800, 0x3bff, 0x3c00, 0x3c01, 0xbe00, 0x4100,
                                   0xd810, 0x5c04, 0x7bff, 0xfbff, 0x7c00, 0xfc00, 0x7e01, 0xfc10};
  const unsigned short b[Edges] = {0, 0x8000, 1, 0x807f, 0x80, 0x3dcd, 0x3f00, 0x3f7f, 0x3f80, 0x3f81, 0xbfc0, 0x4020,
                                   0xc302, 0x4f01, 0x7f7f, 0xdf01, 0x7f80, 0xff80, 0x7fc1, 0xff90};
  Edge edges[Edges], *deviceEdges;
  for (int i = 0; i < Edges; i++) {
    int j = (i * 7 + 3) % Edges;
    Bits l = i < 3 ? r[i] : i == 14 ? 1ull << 63 : i == 19 ? ~0ull : (Bits)r[i] << 32 | r[j];
    edges[i] = Edge{r[i], n[i], l, f[i], d[i], h[i], b[i], (unsigned)h[j] << 16 | h[i], (unsigned)b[j] << 16 | b[i]};
  }
  std::vector<const char *> names;
  sweep(Results{nullptr, &names}, edges[0], edges[0], edges[0]);

  std::vector<Bits> results(names.size() * Triples);
  Bits *out;
  cudaMalloc(&deviceEdges, sizeof edges);
  cudaMalloc(&out, results.size() * sizeof(Bits));
  cudaMemcpy(deviceEdges, edges, sizeof edges, cudaMemcpyHostToDevice);
  sweepAll<<<Triples / 64, 64>>>(deviceEdges, out);
  if (cudaMemcpy(results.data(), out, results.size() * sizeof(Bits), cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  for (size_t k = 0; k < names.size(); k++) {
    Bits hash = 0;
    for (int t = 0; t < Triples; t++) {
      hash = (hash ^ hash >> 29 ^ results[k * Triples + t]) * 0x9e3779b97f4a7c15ull + 1;
      if (argc > 1) printf("%llx ", results[k * Triples + t]);
    }
    printf("%08x %s\n", (unsigned)(hash >> 32), names[k]);
  }
}
