// Loops with temporary memory, whose gradients take no more memory for more iterations.
#include "check.h"

#include <pthread.h>

static volatile int five = 5;

FUNCTION(heap) {
  double total = 0;
  int m = five;
  for (int i = 0; i < n; i++) {
    double *t = malloc(m * sizeof *t);
    for (int j = 0; j < m; j++)
      t[j] = sin(x[j] * (1 + i % 7));
    for (int j = 0; j < m; j++)
      for (int k = 0; k <= j; k++)
        total += t[j] * t[k] / n;
    free(t);
  }
  return total * total;
}

FUNCTION(overwritten) {
  double total = 0;
  int m = five;
  for (int i = 0; i < n; i++) {
    double t[m];
    for (int j = 0; j < m; j++)
      t[j] = x[j + i % 3];
    for (int j = 1; j < m; j++)
      t[j] *= cos(t[j - 1]);
    total += t[m - 1] * t[i % m] / n;
  }
  return sin(total);
}

FUNCTION(frame) {
  double total = 0;
  int m = five;
  for (int i = 0; i < n; i++) {
    double t[8], u[8];
    for (int j = 0; j < m; j++)
      t[j] = x[j] * x[(i + j) % SIZE];
    for (int j = 0; j < m; j++)
      u[j] = i % 3 ? t[j] * t[m - 1 - j] : exp(t[j]);
    total += u[i % m] * u[0] / n;
    if (total > 1e9)
      abort();
  }
  return total;
}

// The caller's frame has the gradient's tape, and the callee's is gone by then.
NOINLINE static double inner(double *x, int n) { return frame(x, n); }
FUNCTION(frame_of_callee) { return inner(x, n) * inner(x, n / 2); }

NOINLINE static void fill(double *t, const double *x, int i, int m) {
  for (int j = 0; j < m; j++)
    t[j] = x[(i + j) % SIZE] * x[j];
}

NOINLINE static double norm(const double *x, int i, int m) {
  double *t = malloc(m * sizeof *t), sum = 1;
  fill(t, x, i, m);
  for (int j = 0; j < m; j++)
    sum += t[j] * t[j];
  free(t);
  return sqrt(sum);
}

FUNCTION(callees) {
  double total = 0;
  int m = five;
  for (int i = 0; i < n; i++) {
    double t[8];
    fill(t, x, i + 1, m);
    total += t[i % m] * norm(x, i, m) / n;
  }
  return total * total;
}

FUNCTION(rows) {
  double total = 0;
  int m = five;
  for (int i = 0; i < n; i++) {
    double **row = malloc(m * sizeof *row);
    for (int j = 0; j < m; j++) {
      row[j] = malloc(2 * sizeof **row);
      row[j][0] = x[j] * x[i % SIZE], row[j][1] = x[j + 1];
    }
    for (int j = 0; j < m; j++)
      total += row[j][0] * row[(j + i) % m][1] / n;
    for (int j = 0; j < m; j++)
      free(row[j]);
    free(row);
  }
  return total;
}

// Only what each iteration starts with is kept, and what it leaves in other memory is written once.
FUNCTION(carried) {
  double state = x[0], *trace = malloc((n + 1) * sizeof *trace), total = 0;
  int m = five, i;
  for (i = 0; i < n && i != 7000; i++) {
    double t[8];
    for (int j = 0; j < m; j++)
      t[j] = sin(state * x[j]);
    state = 0.5 * t[i % m] * t[0] + x[6];
    trace[i] = state;
    if (i == 9 && n == 11)
      break;
  }
  for (int j = 0; j < i; j++)
    total += trace[j] / n;
  free(trace);
  return total + state;
}

// Nothing needs the sum, so the loop runs only in the reverse sweep.
FUNCTION(unneeded) {
  double total = 0;
  int m = five;
  for (int i = 0; i < n; i++) {
    double product = 1;
    for (int j = 0; j < m; j++)
      product *= 1 + x[(i + j) % SIZE];
    total += product / n;
  }
  return total;
}

// Nothing needs the product either, but the reverse of each iteration needs what that starts with.
FUNCTION(unneeded_product) {
  double product = 1;
  int m = five;
  for (int i = 0; i < n; i++) {
    double t[8];
    for (int j = 0; j < m; j++)
      t[j] = sin(x[j] * x[i % SIZE]);
    product *= 1 + t[i % m] * t[0] / n;
  }
  return product;
}

// These may not run twice: one reads what an earlier iteration has left, one what is overwritten later.
FUNCTION(left_over) {
  double total = 0, t[8] = {1, 1, 1, 1, 1};
  int m = five;
  for (int i = 0; i < n; i++) {
    t[i % m] = sin(t[(i + 1) % m] * x[i % SIZE]);
    total += t[0] * t[m - 1];
  }
  return total;
}

FUNCTION(input_changes) {
  double total = heap(x, n);
  x[1] = x[2] * x[3];
  return total * x[1];
}

static void *on_thread(void *dx) {
  double x[SIZE];
  start(x);
  d_callees(x, dx, 3000);
  return NULL;
}

int main(void) {
  CHECK(heap, 20000, 32 * KIB);
  CHECK(overwritten, 20000, 32 * KIB);
  CHECK(frame, 20000, 32 * KIB);
  CHECK(frame_of_callee, 20000, 64 * KIB);
  CHECK(callees, 20000, 64 * KIB);
  CHECK(rows, 5000, 32 * KIB);
  CHECK(carried, 5000, 5000 * 8 * 8);
  CHECK(unneeded, 20000, 32 * KIB);
  CHECK(unneeded_product, 20000, 20000 * 8 + 128 * KIB);
  CHECK(left_over, 100, ANY);
  CHECK(input_changes, 100, ANY);
  pthread_t threads[4];
  double dx[5][SIZE] = {0};
  on_thread(dx[4]);
  for (int i = 0; i < 4; i++)
    pthread_create(&threads[i], NULL, on_thread, dx[i]);
  for (int i = 0; i < 4; i++)
    if (pthread_join(threads[i], NULL) || memcmp(dx[i], dx[4], sizeof *dx))
      puts("threads that run at once get different gradients");
  puts("done");
}
