// Loops with checkpoints, whose gradients take memory in proportion to the root of their iterations.
#include "check.h"

static volatile int size = SIZE;
static int printed;

FUNCTION(scalars) {
  double a = x[0], b = x[1], h = 1.0 / (n + 1);
  for (int i = 0; i < n; i++) {
    __enzyme_checkpoint(0);
    a += h * b * x[2];
    b -= h * sin(a);
  }
  return a * b;
}

NOINLINE static void step(double *u, const double *from, int m, double h) {
  for (int j = 0; j < m; j++)
    u[j] = from[j] + h * sin(from[(j + 1) % m] * from[j]);
}

// The state is the caller's memory, which is changed again after the loop.
FUNCTION(in_place) {
  int m = size;
  for (int i = 0; i < n; i++) {
    __enzyme_checkpoint(50);
    step(x, x, m, 1.0 / n);
  }
  double total = 0;
  for (int j = 0; j < m; j++)
    total += x[j] * x[j], x[j] = 2;
  return total;
}

FUNCTION(swapped) {
  int m = size;
  double *u = malloc(m * sizeof *u), *v = malloc(m * sizeof *v);
  memcpy(u, x, m * sizeof *u);
  for (int i = 0; i < n; i++) {
    __enzyme_checkpoint(n / 100);
    step(v, u, m, x[3] / n);
    double *w = u;
    u = v, v = w;
  }
  double total = u[0] * u[5];
  free(u), free(v);
  return total;
}

// The trip count is not known, there are several ways out, and output is not repeated.
FUNCTION(until) {
  double u[SIZE], time = 0, last = 1;
  memcpy(u, x, sizeof u);
  int i = 0, before = printed, m = size;
  while (time < 0.99999) {
    __enzyme_checkpoint(0);
    step(u, u, m, 1.0 / (n + 1));
    if (n == 7 && i == 4)
      return u[2] * last;
    last = u[1] * u[2];
    if (n == 9 && i == 6)
      break;
    time += 1.0 / (n + 1), i++, printed++;
  }
  return last * u[3] + (printed - before - i);
}

struct field {
  int steps, m;
  double *values, *spare;
};

NOINLINE static void advance(struct field *f, double h) {
  double *t = malloc(f->m * sizeof *t), *old = f->values;
  step(t, old, f->m, h * (1 + f->steps++ % 2));
  memcpy(f->spare, t, f->m * sizeof *t);
  f->values = f->spare, f->spare = old;
  free(t);
}

NOINLINE static void simulate(struct field *f, int n) {
  for (int i = 0; i < n; i++) {
    __enzyme_checkpoint(0);
    advance(f, 0.5 / n);
  }
}

// The loop is in a callee that runs twice, and its state is behind pointers.
FUNCTION(behind_pointers) {
  double a[SIZE], b[SIZE];
  memcpy(a, x, sizeof a);
  struct field f = {0, size, a, b};
  simulate(&f, n);
  f.values[2] *= x[7];
  simulate(&f, n / 2);
  return f.values[1] * f.values[2] + f.steps;
}

FUNCTION(in_a_loop) {
  double total = 0;
  int m = size;
  for (int round = 0; round < m / 4; round++) {
    for (int i = 0; i < n; i++) {
      __enzyme_checkpoint(0);
      step(x, x, m, 0.3 / n);
    }
    total += x[round] * x[round + 1];
  }
  return total;
}

// One pointer is chosen from an iteration's own memory and the state, and two others take turns with them.
FUNCTION(own_or_lasting) {
  int m = size;
  for (int i = 0; i < n; i++) {
    __enzyme_checkpoint(0);
    double *t = malloc(m * sizeof *t), h = 0.2 / n;
    for (int j = 0; j < m; j++)
      t[j] = cos(x[j]);
    double *either = i % 3 ? t + 1 : x + 2, *from = t, *to = x;
    either[1] += h * sin(either[0] * x[5]);
    for (int round = 0; round < 1 + i % 3; round++) {
      for (int j = 1; j < m; j++)
        to[j] += h * sin(from[j - 1] * from[j]);
      double *other = from;
      from = to, to = other;
    }
    memmove(to, from + 4, i % 7 / 6 * (m / 6) * sizeof *t);
    free(t);
  }
  return x[1] * x[3] + x[7] * x[11];
}

int main(void) {
  CHECK(scalars, 100000, 64 * KIB);
  CHECK(in_place, 10000, 192 * KIB);
  CHECK(swapped, 10000, 320 * KIB);
  CHECK(until, 10000, 320 * KIB);
  CHECK(behind_pointers, 10000, 448 * KIB);
  CHECK(in_a_loop, 10000, 448 * KIB);
  CHECK(own_or_lasting, 10000, 448 * KIB);
  puts("done");
}
