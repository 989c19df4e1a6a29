// CHECK(f) compares both modes with central differences, for a function double f(double *x, int n) that may overwrite x.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern int enzyme_dup, enzyme_const;
void __enzyme_autodiff(void *, ...);
double __enzyme_fwddiff(void *, ...);

enum { N = 13 };
static volatile int size = N;
static int faults;

__attribute__((noinline)) static void start(double *x) {
  for (int i = 0; i < N; i++)
    x[i] = 0.9 * sin(1.7 * i + 0.4);
}

__attribute__((noinline)) static double central(double (*f)(double *, int), int i, double h) {
  double x[N];
  start(x);
  x[i] += h;
  double above = f(x, size);
  start(x);
  x[i] -= h;
  return (above - f(x, size)) / (2 * h);
}

// A point where two steps disagree lies on a kink, and tells nothing.
__attribute__((noinline)) static void compare(const char *name, double (*f)(double *, int), double *gradient, double slope, double tolerance) {
  double h = tolerance > 1e-4 ? 1e-2 : 1e-5, sum = 0;
  for (int i = 0; i < N; i++) {
    double want = central(f, i, h), limit = tolerance * (1 + fabs(want));
    if (fabs(central(f, i, h / 3) - want) < limit / 2 && !(fabs(gradient[i] - want) < limit))
      faults++, printf("%s: the derivative by x[%d] is %.9g, but should be %.9g\n", name, i, gradient[i], want);
    sum += gradient[i] * (1 + i % 3);
  }
  if (!(fabs(slope - sum) < tolerance * (1 + fabs(sum))))
    faults++, printf("%s: the slope is %.9g, but the gradient gives %.9g\n", name, slope, sum);
}

#define CHECK_WITHIN(f, tolerance)                                                       \
  do {                                                                                   \
    double x[N], gradient[N] = {0}, direction[N];                                        \
    start(x);                                                                            \
    __enzyme_autodiff((void *)f, enzyme_dup, x, gradient, enzyme_const, size);           \
    start(x);                                                                            \
    for (int i = 0; i < N; i++)                                                          \
      direction[i] = 1 + i % 3;                                                          \
    double slope = __enzyme_fwddiff((void *)f, enzyme_dup, x, direction, enzyme_const, size); \
    compare(#f, f, gradient, slope, tolerance);                                          \
  } while (0)

#define CHECK(f) CHECK_WITHIN(f, 1e-6)
