#include <stdio.h>
#include "enzyme.h"

double dot(double *x, double *y, int n) { return n ? x[n - 1] * y[n - 1] + dot(x, y, n - 1) : 0; }

int main(void) {
  double x[] = {1, 2}, y[] = {3, 4}, dx[] = {0, 0};
  double value = __enzyme_autodiff(dot, enzyme_primal_return, enzyme_dup, x, dx, enzyme_const, y, 2);
  printf("%g %g %g\n", value, dx[0], dx[1]);
}
