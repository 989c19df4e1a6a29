// What is computed again, handed on, or added in another order.
#include "check.h"

static volatile int size = SIZE;

// Only the state is cached: not the sines, and not the next state, which the cost needs.
FUNCTION(pendulum) {
  double a = x[0], v = x[1], cost = 0, h = 1.0 / (n + 1);
  for (int i = 0; i < n; i++) {
    double half = v - h / 2 * x[2] * sin(a);
    a += h * half * cos(a);
    v = half - h / 2 * x[2] * sin(a) * v;
    cost += h * a * a * v;
  }
  return cost * a + v;
}

// The reverse sweep has its own tanh, for small, middling and huge arguments.
FUNCTION(recurrent) {
  double h = x[0];
  for (int i = 0; i < n; i++)
    h = 0.5 * tanh(h * x[1] + x[i % SIZE]) * tanh(x[2] * (i % 5 * i % 5 * i % 5) * h * (i % 11 ? 1e-3 : 30)) + x[3];
  return h * h;
}

// But not where a choice depends on the last bit.
FUNCTION(largest) {
  double most = -1, total = 0;
  for (int i = 0; i < n; i++)
    most = fmax(most, tanh(x[i % SIZE]));
  for (int i = 0; i < n && i < SIZE; i++)
    total += tanh(x[i]) == most ? x[i] * x[0] : 0;
  return total;
}

// Trip counts and stepping pointers come from the bounds.
FUNCTION(triangle) {
  double total = 0;
  int m = size;
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (const double *p = x + i % 3; p != x + m; p++)
      sum += *p * *p;
    for (int j = i % m; j > 0; j--)
      sum -= x[j] * x[j - 1];
    for (int j = 1; j <= i % m; j += 3)
      sum += sin(x[j]);
    for (unsigned j = i % 5; j < i % 7; j++)
      sum += x[j] * x[j + 1];
    total = 0.5 * total + sin(sum);
  }
  return total * total;
}

// The last term has a part of its own, and in the other loop each has another weight.
FUNCTION(no_plain_sums) {
  double sum = 0, term = 0, weighted = 0;
  for (int i = 0; i < n; i++)
    term = x[i % SIZE] * x[1], sum += term;
  for (int i = 0; i < n; i++)
    weighted = x[i % SIZE] * x[2] - weighted;
  return sum * term + weighted * weighted;
}

// The pairs are the same for some i, overlap for others, and are mostly apart.
NOINLINE static void butterfly(double *a, double *b, double w) {
  double re = w * b[0] - b[1] / 2, im = w * b[1] + b[0] / 2;
  b[0] = (a[0] - re) / 2, b[1] = (a[1] - im) / 2;
  a[0] += re / 2, a[1] += im / 2;
}

FUNCTION(butterflies) {
  for (int i = 0; i < n; i++) {
    butterfly(x + i % 11, x + i * i % 11, 0.4);
    double *a = x + 2 * (i % 6), *b = x + 2 * (i * 5 % 6), re = 0.3 * b[0] - 0.2 * b[1];
    b[0] = a[0] - re, b[1] = 0.5 * a[1];
    a[0] += re, a[1] += re;
  }
  double total = 0;
  for (int i = 0; i < SIZE; i++)
    total += x[i] * x[i] * (1 + i), x[i] = 0;
  return total;
}

// All the time goes into one chain of arithmetic, so the derivative is kept from the vectorizer.
FUNCTION(oscillator) {
  double p = x[0], q = x[1], h = 0.25 / (n + 1);
  for (int i = 0; i < n; i++) {
    double u = p, v = q;
#pragma unroll
    for (int stage = 0; stage < 4; stage++) {
      double du = x[2] * u - x[3] * u * v, dv = x[4] * u * v - x[5] * v;
      u = p + h * du, v = q + h * dv;
    }
    p = u, q = v;
  }
  return 1 / (p * q);
}

// The nest of loops that computes a step leaves the tape alone, and fetches it for the loop that takes the step.
FUNCTION(stencil) {
  int side = n % 23 + 1, cells = side * side;
  double *u = malloc(cells * sizeof *u), *change = malloc(cells * sizeof *u);
  for (int i = 0; i < cells; i++)
    u[i] = x[i % SIZE];
  for (int step = 0; step < n; step++) {
    for (int i = 0; i < side; i++)
      for (int j = 0; j < side; j++)
        change[i * side + j] = u[i * side + j] * (u[(i + 1) % side * side + j] - u[i * side + (j + 1) % side]);
    for (int i = 0; i < cells; i++)
      u[i] += change[i] / n;
  }
  double total = u[0] * u[cells / 2];
  free(u), free(change);
  return total;
}

// Its derivative is differentiated in turn.
FUNCTION(slope_of_stencil) {
  double dx[SIZE] = {0};
  d_stencil(x, dx, n);
  return dx[0] * dx[1] + dx[2];
}

int main(void) {
  CHECK(pendulum, 50000, 50000 * 2 * 8 + 16 * KIB);
  CHECK(recurrent, 50000, 50000 * 8 + 16 * KIB);
  CHECK(largest, 30, ANY);
  CHECK(triangle, 50000, 50000 * 4 * 8 + 16 * KIB);
  CHECK(no_plain_sums, 50, ANY);
  CHECK(butterflies, 40, ANY);
  CHECK(oscillator, 1000, ANY);
  CHECK(stencil, 1000, 1000 * 144 * 8 + 1024 * KIB);
  CHECK(slope_of_stencil, 100, ANY);
  puts("done");
}
