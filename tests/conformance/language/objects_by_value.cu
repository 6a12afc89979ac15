// Objects with copy constructors and destructors, passed to and returned from device functions.
#include "../report.h"

struct Owner {
  int *cell, *ledger;
  const Owner *self;
  __device__ Owner(int value, int *ledger) : cell(new int(value)), ledger(ledger), self(this) { *ledger += 1; }
  __device__ Owner(const Owner &other) : Owner(*other.cell, other.ledger) {}
  __device__ Owner(Owner &&other) : cell(other.cell), ledger(other.ledger), self(this) { other.cell = nullptr; }
  __device__ Owner &operator=(Owner other) {
    int *mine = cell;
    cell = other.cell;
    other.cell = mine;
    return *this;
  }
  __device__ ~Owner() {
    if (cell) *ledger += 100;
    delete cell;
  }
};

__device__ __noinline__ int inspect(Owner owner) { return *owner.cell * 10 + (owner.self == &owner); }
__device__ __noinline__ Owner doubled(Owner owner) { *owner.cell *= 2; return owner; }
__device__ int consume(Owner owner) { Owner taken(static_cast<Owner &&>(owner)); return *taken.cell; }
struct Reader { __device__ virtual int read(Owner owner) { return consume(static_cast<Owner &&>(owner)); } };
__device__ __noinline__ int scribble(int3 copy) { return copy.y += 5; }

__global__ void use(int *out) {
  int t = threadIdx.x;
  Owner first(t + 1, out + t), second(50, out + t);
  out[8 + t] = inspect(first);
  second = doubled(first);
  int (*function)(Owner) = t % 2 ? inspect : consume;
  Reader reader, *dynamic = &reader;
  out[16 + t] = function(second) * 100 + dynamic->read(first);
  int3 plain = {1, t, 3};
  out[24 + t] = scribble(plain) * 100;
  out[24 + t] += plain.y + [first](Owner other) { return *first.cell + *other.cell; }(second) * 10000;
}

int main() {
  int *out = zeros<int>(32);
  use<<<1, 8>>>(out);
  showRows({"destroyed and made", "in place", "indirect", "plain and lambda"}, out, 8);
}
