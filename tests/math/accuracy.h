// Runs a function in a kernel on special and random operands, and holds each result to a bound against MPFR.
// As in CUDA's documentation, the error is the distance in ULPs from the correctly rounded result.
//
// A program built on this takes [SAMPLES [NAME]]; `accuracy 1000000 expf` is a dense run of one function.
#pragma once

#include <mpfr.h>

#include <array>
#include <cstdio>
#include <functional>
#include <random>
#include <string>
#include <vector>

template <class T>
using Operands = std::array<T, 3>;

// What a result may be off by: `ulps`, or else `absolute`.
struct Bound {
  double ulps;
  double absolute = 0;
};

struct Specification {
  int arity;
  double range;  // uniform samples lie within this of zero
  std::function<void(mpfr_ptr result, mpfr_ptr x, mpfr_ptr y, mpfr_ptr z, mpfr_rnd_t mode)> reference;
  std::function<Bound(double x)> bound;
  bool exactOnRoundOperands = true;  // pow(10, 2) is 100, not merely close
  mpfr_rnd_t mode = MPFR_RNDN;
  int precision = 160;
};

template <class T, class Function>
__global__ void evaluate(Function function, const T* operands, T* results, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) results[i] = function(operands[3 * i], operands[3 * i + 1], operands[3 * i + 2]);
}

class Checker {
 public:
  Checker(int argc, char** argv) : samples_(argc > 1 ? atoi(argv[1]) : 1500), only_(argc > 2 ? argv[2] : "") {}

  template <class T, class Function>
  void onDevice(const std::string& name, const Specification& specification, Function function) {
    check<T>(name, specification, [&](const std::vector<Operands<T>>& operands, std::vector<T>& results) {
      const int count = int(operands.size());
      T* buffer = nullptr;
      cudaMalloc(&buffer, 4 * count * sizeof(T));
      cudaMemcpy(buffer + count, operands.data(), 3 * count * sizeof(T), cudaMemcpyHostToDevice);
      evaluate<<<(count + 127) / 128, 128>>>(function, buffer + count, buffer, count);
      if (cudaMemcpy(results.data(), buffer, count * sizeof(T), cudaMemcpyDeviceToHost) != cudaSuccess) ++failed_;
      cudaFree(buffer);
    });
  }

  template <class T, class Function>
  void onHost(const std::string& name, const Specification& specification, Function function) {
    check<T>("host " + name, specification, [&](const std::vector<Operands<T>>& operands, std::vector<T>& results) {
      for (size_t i = 0; i < operands.size(); ++i) results[i] = function(operands[i][0]);
    });
  }

  // There, the rough functions are the hardware's own, and only the bounds are checked.
  static bool isOnGpu() {
    const char* device = getenv("SOFTWARP_DEVICE");
    return device != nullptr && std::string(device) == "gpu";
  }

  int finish() const {
    printf("%d functions, %d failed\n", checked_, failed_);
    return checked_ == 0 || failed_ != 0;
  }

 private:
  template <class T>
  static std::vector<Operands<T>> specialOperands(int arity) {
    using Limits = std::numeric_limits<T>;
    std::vector<T> values = {0, 1, 3, Limits::denorm_min(), Limits::max(), Limits::infinity(), Limits::quiet_NaN()};
    if (arity < 3) values.insert(values.end(), {0.25, 0.5, 1.5, 2, 2.5, 4, 5, 8, 10, 27, 100, 1000, Limits::min()});
    for (size_t i = 0, count = values.size(); i < count; ++i) values.push_back(-values[i]);
    std::vector<Operands<T>> operands;
    for (size_t z = 0; z < (arity > 2 ? values.size() : 1); ++z)
      for (size_t y = 0; y < (arity > 1 ? values.size() : 1); ++y)
        for (T x : values) operands.push_back({x, values[y], values[z]});
    return operands;
  }

  template <class T>
  T randomOperand(double range) {
    using Limits = std::numeric_limits<T>;
    const auto uniform = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random_); };
    const double sign = random_() % 2 ? 1 : -1, small = sign * exp2(uniform(-Limits::digits - 2, 0));
    switch (random_() % 8) {
      case 0:
        return T(sign * exp2(uniform(Limits::min_exponent - Limits::digits, Limits::max_exponent)));
      case 1:
        return T(small);
      case 2:
        return T(rint(uniform(-6, 6)) / 2 + small);
      case 3:
        return T(rint(sign * exp2(uniform(0, 40))) * M_PI_2);
      case 4:
      case 5:
        return T(uniform(-range, range));
      default:
        return T(uniform(-2, 2));
    }
  }

  template <class T>
  static double ulpDistance(T a, T b) {
    using Signed = std::conditional_t<sizeof(T) == 4, int32_t, int64_t>;
    const auto ordinal = [](T x) { return copysignl(__builtin_bit_cast(Signed, std::abs(x)), x); };
    return double(fabsl(ordinal(a) - ordinal(b)));
  }

  template <class T, class Run>
  void check(const std::string& name, const Specification& specification, Run run) {
    if (!only_.empty() && name != only_) return;
    random_.seed(1);
    std::vector<Operands<T>> operands = specialOperands<T>(specification.arity);
    const size_t specialCount = operands.size();
    for (int i = 0; i < samples_; ++i) {
      const T x = randomOperand<T>(specification.range), y = randomOperand<T>(specification.range);
      operands.push_back({x, y, i % 4 == 0 ? -x * y : randomOperand<T>(specification.range)});
    }
    std::vector<T> results(operands.size());
    run(operands, results);

    mpfr_t exact, x, y, z;
    mpfr_inits2(specification.precision, exact, x, y, z, mpfr_ptr(nullptr));
    double worst = 0;
    int wrong = 0;
    size_t digest = 0;  // lets two engines' results be compared
    for (size_t i = 0; i < operands.size(); ++i) {
      const auto [a, b, c] = operands[i];
      mpfr_set_d(x, a, MPFR_RNDN), mpfr_set_d(y, b, MPFR_RNDN), mpfr_set_d(z, c, MPFR_RNDN);
      specification.reference(exact, x, y, z, specification.mode);
      const T expected =
          sizeof(T) == 4 ? mpfr_get_flt(exact, specification.mode) : mpfr_get_d(exact, specification.mode);
      const T result = results[i];
      digest = digest * 31 + (std::isnan(result) ? 1 : std::hash<T>()(result) + std::signbit(result));
      const bool isRound =
          i < specialCount && specification.exactOnRoundOperands && !isOnGpu() && mpfr_cmp_d(exact, expected) == 0;
      const Bound bound = isRound ? Bound{0} : specification.bound(a);
      if (std::isinf(bound.absolute) || (std::isnan(expected) && std::isnan(result))) continue;
      if (std::abs(result - expected) < bound.absolute) continue;
      const double error = std::isnan(expected) || std::isnan(result) ? INFINITY : ulpDistance(result, expected);
      worst = std::max(worst, error);
      if ((error > bound.ulps || std::signbit(result) != std::signbit(expected)) && ++wrong <= 4)
        printf("%s(%a, %a, %a) is %a, not %a\n", name.c_str(), a, b, c, result, expected);
    }
    mpfr_clears(exact, x, y, z, mpfr_ptr(nullptr));
    printf("%s: %g ULP, digest %zx%s\n", name.c_str(), worst, digest, wrong ? ", FAILED" : "");
    ++checked_;
    failed_ += wrong != 0;
  }

  int samples_;
  std::string only_;
  std::mt19937_64 random_;
  int checked_ = 0, failed_ = 0;
};

// In these, a reference is statements that set `r` from `x`, `y` and `z` in mode `m`, and a call uses `x`, `y` and `z`.
#define REFERENCE(...) [](mpfr_ptr r, mpfr_ptr x, mpfr_ptr y, mpfr_ptr z, mpfr_rnd_t m) { __VA_ARGS__; }
#define BOUND(...) [](double x) { return Bound{__VA_ARGS__}; }
#define CHECK_CALL(T, name, call, ...) \
  checker.onDevice<T>(name, Specification{__VA_ARGS__}, [] __device__(T x, T y, T z) -> T { return call; })
