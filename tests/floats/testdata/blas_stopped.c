// The first gradient is fine. The second has an INFINITE factor, or a copy whose writes are REPEATED.
#include "check.h"

void cblas_dcopy(int, double *, int, double *, int);
double cblas_ddot(int, double *, int, double *, int);
extern int enzyme_strong_zero;

static double f(double *x, double *weights, int increment) {
  double copy[2] = {0};
  cblas_dcopy(2, x, 1, copy, increment);
  return cblas_ddot(2, copy, 1, weights, 1);
}

int main(void) {
  double x[] = {1, 2}, dx[2] = {0}, weights[] = {3, 4};
  for (int increment = 1, run = 0; run < 2; run++) {
    __enzyme_autodiff(f, enzyme_strong_zero, x, dx, enzyme_const, weights, increment);
    printf("%g %g\n", dx[0], dx[1]);
    fflush(stdout);
#ifdef INFINITE
    weights[1] = INFINITY;
#else
    increment = 0;
#endif
  }
}
