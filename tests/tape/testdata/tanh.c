// A derivative has its own tanh, but only for values that nobody sees and that decide nothing.
#include "check.h"
#include <float.h>

double __enzyme_fwddiff(void *, ...);

// The derivative by w[i] is tanh(x[i]), by way of memory that only the forward sweep can fill.
#define WEIGHTED(name, type, tanh)                    \
  static type name(type *x, type *w, int n) {         \
    type *t = malloc(n * sizeof *t), total = 0;       \
    for (int i = 0; i < n; i++)                       \
      t[i] = tanh(x[i]);                              \
    for (int i = 0; i < n; i++)                       \
      total += t[i] * w[i];                           \
    free(t);                                          \
    return total;                                     \
  }
WEIGHTED(hidden, double, tanh)
WEIGHTED(hidden_floats, float, tanhf)

static double written(double *x, double *w, int n) {
  double total = 0;
  for (int i = 0; i < n; i++)
    total += (x[i] = tanh(x[i])) * w[i];
  return total;
}

// Each w[i] is the library's tanh(x[i]), and gets the derivative 1 only if the derivative has the same.
static double compared(double *x, double *w, int n) {
  double *t = malloc(n * sizeof *t), total = 0;
  for (int i = 0; i < n; i++)
    t[i] = tanh(x[i]);
  for (int i = 0; i < n; i++)
    total += t[i] == w[i] ? w[i] : 0;
  free(t);
  return total;
}

enum { N = 2000 };
static double x[N], dx[N], w[N], dw[N], want[N];
static float xf[N], dxf[N], wf[N], dwf[N];
static volatile int n = N;

static void prepare(void) {
  double special[] = {0, 1, -1, 1e-310, -1e-160, 19, -400, 1e300};
  for (int i = 0; i < N; i++) {
    xf[i] = x[i] = i < 8 ? special[i] : sin(i) * (i % 3 ? 1.5 : 25);
    wf[i] = w[i] = want[i] = tanh(x[i]);
    dx[i] = dw[i] = 0;
  }
}

static void expect(const char *name, int i, double got, double wanted, double tolerance) {
  if (!(fabs(got - wanted) <= tolerance * fabs(wanted)))
    printf("%s at %.17g: %.17g, not %.17g\n", name, x[i], got, wanted);
}

static double gradient_at(double at) {
  double weight = 1, by_at = 0, by_weight = 0;
  __enzyme_autodiff((void *)hidden, &at, &by_at, &weight, &by_weight, n / N);
  return by_weight;
}

int main(void) {
  prepare();
  __enzyme_autodiff((void *)hidden, x, dx, w, dw, n);
  __enzyme_autodiff((void *)hidden_floats, xf, dxf, wf, dwf, n);
  for (int i = 0; i < N; i++) {
    expect("hidden", i, dw[i], want[i], 4 * DBL_EPSILON);
    expect("hidden floats", i, dwf[i], tanhf(xf[i]), 4 * FLT_EPSILON);
    expect("slope", i, dx[i], w[i] * pow(cosh(x[i]), -2), 1e-13);
    expect("second order", i, __enzyme_fwddiff((void *)gradient_at, x[i], 1.0), pow(cosh(x[i]), -2), 1e-13);
  }
  prepare();
  __enzyme_autodiff((void *)compared, x, dx, w, dw, n);
  for (int i = 0; i < N; i++)
    expect("compared", i, dw[i], 1, 0);
  prepare();
  __enzyme_autodiff((void *)written, x, dx, w, dw, n);
  for (int i = 0; i < N; i++)
    expect("written", i, x[i], want[i], 0);
  puts("done");
}
