// Included by launch_forms.cu.
#define OPEN << <
#define CLOSE >> >
#define TWO_BY_THREE {2, 3}

template <int Step> __global__ void count(int *n) { atomicAdd(n, Step); }

inline void launchFromHeader(int *n) { count<1> << <2,
    4 >>
    > (n); }
