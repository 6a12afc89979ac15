// Host arrays whose size is a variable, with initializers.
#include <cstdio>

template <class T> T total(int n) {
  T values[n] = {1, 2};
  T sum = 0;
  for (int i = 0; i < n; i++) sum += values[i];
  return sum;
}

int main(int argc, char **) {
  int n = argc + 3;
  int some[n] = {7, n,
                 9}, after = 5, braces[n]{3};
  float grid[n][n] = {{0.0f}};
  char empty[n] = "", text[n] = "ab";
  printf("%d %d %d %d, %d, %d %d\n", some[0], some[1], some[2], some[3], after, braces[0], braces[3]);
  printf("%g [%s] [%s] %zu\n", grid[3][3], empty, text, sizeof some);
  printf("%d %g on line %d\n", total<int>(n), total<double>(n), __LINE__);
}
