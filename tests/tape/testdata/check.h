// Checks a gradient against finite differences, and the memory that it takes.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

void __enzyme_autodiff(void *, ...);
void __enzyme_checkpoint(long);
long heap_held(void), heap_peak(void);

enum { SIZE = 12, KIB = 1024, ANY = 1 << 30 };

// A function of SIZE values, which it may overwrite, that does n of something.
typedef double function(double *x, int n);
typedef void gradient(double *x, double *dx, int n);

static void start(double *x) {
  for (int i = 0; i < SIZE; i++)
    x[i] = 0.3 + 0.6 * sin(1 + 2 * i);
}

static double moved(function *f, int i, double by, int n) {
  double x[SIZE];
  start(x);
  x[i] += by;
  return f(x, n);
}

__attribute__((noinline, optnone, unused)) static void check(const char *name, function *f, gradient *df, int n, long room) {
  double x[SIZE], after[SIZE], dx[SIZE] = {0}, h = 1e-4;
  start(x), start(after);
  f(after, n);
  long before = heap_held();
  heap_peak();
  df(x, dx, n);
  long peak = heap_peak() - before;
  if (peak > room || heap_held() != before)
    printf("%s(%d) takes %ld bytes of %ld, and leaks %ld\n", name, n, peak, room, heap_held() - before);
  for (int i = 0; i < SIZE; i++) {
    double want = (8 * (moved(f, i, h, n) - moved(f, i, -h, n)) - (moved(f, i, 2 * h, n) - moved(f, i, -2 * h, n))) / (12 * h);
    if (!(fabs(dx[i] - want) <= 1e-6 * (1 + fabs(want))))
      printf("%s(%d): derivative %d is %.12g, not %.12g\n", name, n, i, dx[i], want);
    if (!(fabs(x[i] - after[i]) <= 1e-12))
      printf("%s(%d): value %d is left as %.12g, not %.12g\n", name, n, i, x[i], after[i]);
  }
}

#define FUNCTION(f)                                                                          \
  static double f(double *x, int n);                                                         \
  static void d_##f(double *x, double *dx, int n) { __enzyme_autodiff((void *)f, x, dx, n); } \
  static double f(double *x, int n)

// Checks f for some small n, and for a large one in so many bytes.
#define CHECK(f, large, room)               \
  do {                                      \
    for (int n = 0; n < 12; n++)            \
      check(#f, f, d_##f, n, ANY);          \
    check(#f, f, d_##f, large, room);       \
  } while (0)
