#include <omp.h>

#include <cstdio>

int main() {
  int numbers = 0;
#pragma omp parallel num_threads(3) reduction(+ : numbers)
  numbers += omp_get_thread_num();
  std::printf("thread numbers add up to %d\n", numbers);
}
