// Holds the derivatives of a function of some doubles, in both modes, against central differences.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART static __attribute__((noinline))
extern int enzyme_dup, enzyme_const;
void __enzyme_autodiff(void *, ...);
double __enzyme_fwddiff(void *, ...);

enum { MOST = 64 };
typedef double objective(double *x, int n);
static int failures;

// The inputs are distinct, have both signs, and are a few steps from any simple number.
APART void fill(double *x, int n) {
  for (int i = 0; i < n; i++)
    x[i] = (i % 3 == 1 ? -1 : 1) * (0.31 + 0.0437 * (i * 11 % 29) + 0.0013 * (i / 29));
}

APART double moved(objective *f, int n, int i, double step) {
  double x[MOST];
  fill(x, n);
  x[i] += step;
  return f(x, n);
}

APART void compare(const char *name, objective *f, int n, const double *gradient, double slope, double step, double tolerance) {
  double sum = 0, size = 0;
  for (int i = 0; i < n; i++) {
    double near = moved(f, n, i, step) - moved(f, n, i, -step), far = moved(f, n, i, 2 * step) - moved(f, n, i, -2 * step);
    double want = (8 * near - far) / (12 * step);
    if (!(fabs(gradient[i] - want) <= tolerance * (1 + fabs(want))) && ++failures < 40)
      printf("%s: gradient[%d] is %.10g, want %.10g\n", name, i, gradient[i], want);
    sum += want * cos(i), size += fabs(want);
  }
  if ((!(fabs(slope - sum) <= tolerance * (n + size)) || size < 0.01) && ++failures < 40)
    printf("%s: slope is %.10g, want %.10g, of %.3g\n", name, slope, sum, size);
}

#define CHECK_WITHIN(f, count, step, tolerance)                                   \
  do {                                                                            \
    volatile int n = count;                                                       \
    double x[MOST], gradient[MOST] = {0}, direction[MOST];                        \
    fill(x, n);                                                                   \
    __enzyme_autodiff((void *)f, enzyme_dup, x, gradient, enzyme_const, n);       \
    fill(x, n);                                                                   \
    for (int i = 0; i < n; i++)                                                   \
      direction[i] = cos(i);                                                      \
    double slope = __enzyme_fwddiff((void *)f, enzyme_dup, x, direction, enzyme_const, n); \
    compare(#f, f, n, gradient, slope, step, tolerance);                          \
  } while (0)

#define CHECK(f, count) CHECK_WITHIN(f, count, 1e-4, 1e-7)
#define CHECK_SINGLE(f, count) CHECK_WITHIN(f, count, 2e-3, 5e-3)

static int finish(void) {
  puts("done");
  return failures != 0;
}
