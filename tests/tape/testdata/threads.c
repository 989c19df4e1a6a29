// Temporary memory and checkpoints in and around parallel regions.
#include "check.h"

static volatile int five = 5;

// Each thread rebuilds its own temporary memory.
FUNCTION(temporary_of_each) {
  double total = 0;
  int m = five;
#pragma omp parallel for reduction(+ : total)
  for (int i = 0; i < n; i++) {
    double *t = malloc(m * sizeof *t), u[8];
    for (int j = 0; j < m; j++)
      t[j] = sin(x[j] * (1 + i % 7)), u[j] = x[j + 1] * t[j];
    for (int j = 0; j < m; j++)
      for (int k = 0; k <= j; k++)
        total += t[j] * u[k] / n;
    free(t);
  }
  return total * total;
}

// The memory of an iteration is shared with a team, and so the loop does not run again.
FUNCTION(team_in_a_loop) {
  double total = 0;
  int m = five;
  for (int i = 0; i < n; i++) {
    double *t = malloc(m * sizeof *t);
#pragma omp parallel for
    for (int j = 0; j < m; j++)
      t[j] = sin(x[j] * x[i % SIZE]);
    total += t[0] * t[m - 1] * t[i % m];
    free(t);
  }
  return total * total;
}

// What is read in one round is overwritten by another thread in the next.
FUNCTION(barriers) {
  int m = five;
#pragma omp parallel
  for (int i = 0; i < n; i++) {
    double t[8];
    for (int j = 0; j < m; j++)
      t[j] = sin(x[j] * x[j + 1]);
#pragma omp barrier
#pragma omp for
    for (int j = 0; j < m; j++)
      x[j] += t[j] * t[m - 1 - j] / n;
  }
  return x[0] * x[3];
}

FUNCTION(checkpoints_of_each) {
  double total = 0;
#pragma omp parallel for reduction(+ : total)
  for (int k = 0; k < 6; k++) {
    double a = x[k], b = x[k + 1], h = 1.0 / (n + 1);
    for (int i = 0; i < n; i++) {
      __enzyme_checkpoint(0);
      a += h * b * x[11];
      b -= h * sin(a);
    }
    total += a * b;
  }
  return total;
}

int main(void) {
  CHECK(temporary_of_each, 20000, 256 * KIB);
  CHECK(team_in_a_loop, 12, ANY);
  CHECK(barriers, 12, ANY);
  CHECK(checkpoints_of_each, 50000, 256 * KIB);
  puts("done");
}
