// Launches spelled in a header, in macros, through pointers and inside expressions, beside look-alikes.
#include "../report.h"
#include "parts/launches.h"

template <class T> struct Box { T value; };
template <class T> int operator<<(Box<T> box, int shift) { return box.value << shift; }
template <class T> struct Friendly { friend int operator<< <T>(Box<T>, int); };

__global__ void add(int *n, int step = 1000000) { atomicAdd(n, step); }

void launchAndReturn(int *n) { return add<<<1, 1, NULL, NULL>>>(n); }

int main() {
  int *n = zeros<int>(7);
  launchFromHeader(n);
  count<1> OPEN 3, 5 CLOSE(n + 1);
  count<1><<<TWO_BY_THREE, TWO_BY_THREE>>>(n + 2);
  void (*kernel)(int *, int) = add;
  (*kernel) << <{2}, make_uint3(2, 2, 2), {0}, 0 >> > (n + 3, 2);
  n ? count<1><<<1, 7>>>(n + 4) : count<2><<<1, 7>>>(n + 4);
  count<1> << <sizeof(Box<Box<Box<int>> >), (64 >> 2) >> > (n + 5);
  launchAndReturn(n + 6);
  show("counts", n, 7);
  Box<Box<Box<int>> > nested{{{3}}};
  printf("%d on line %d\n", operator<< <int>(nested.value.value, 2), __LINE__);
}
