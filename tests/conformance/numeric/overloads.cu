// Which mixed operands min, max, pow and their kin accept in device code, and the type of each result.
#include <cmath>
#include <cstdio>

template <class T> __device__ const char *nameOf(T *) { return "other"; }
#define NAME(T, text) __device__ const char *nameOf(T *) { return text; }
NAME(int, "i") NAME(unsigned, "u") NAME(long, "l") NAME(unsigned long, "ul") NAME(long long, "ll") NAME(unsigned long long, "ull")
NAME(float, "f") NAME(double, "d") NAME(bool, "b")

#define PROBE(Probe, call) \
  struct Probe { \
    template <class A, class B> __device__ static auto type(A a, B b, int) -> decltype(call, (const char *)0) { return nameOf((decltype(call) *)0); } \
    template <class A, class B> __device__ static const char *type(A, B, long) { return "-"; } \
    template <class A> __device__ static void row(A a) { \
      printf("%-14s %-5s: %s %s %s %s %s %s %s %s\n", #call, nameOf(&a), type(a, short(), 0), type(a, 0, 0), type(a, 0u, 0), type(a, 0l, 0), \
             type(a, 0ul, 0), type(a, 0ll, 0), type(a, 0.f, 0), type(a, 0., 0)); \
    } \
    __device__ static void show() { row(short()), row(0), row(0u), row(0l), row(0ul), row(0ull), row(0.f), row(0.); } \
  };

PROBE(Min, min(a, b))
PROBE(Pow, pow(a, b))
PROBE(StdPow, std::pow(a, b))
PROBE(Fmax, fmax(a, b))
PROBE(Copysign, copysign(a, b))
PROBE(Atan2, atan2(a, b))
PROBE(Abs, abs(b))
PROBE(Rsqrt, rsqrt(b))
PROBE(Exp10, exp10(b))
PROBE(Normcdf, normcdf(b))
PROBE(Isnan, isnan(b))
PROBE(Round, round(b))

__global__ void probe() {
  Min::show(), Pow::show(), StdPow::show(), Fmax::show(), Copysign::show(), Atan2::show();
  Abs::row(0), Rsqrt::row(0), Exp10::row(0), Normcdf::row(0), Isnan::row(0), Round::row(0);
}

int main() {
  probe<<<1, 1>>>();
  cudaDeviceSynchronize();
}
