// The loops of loops.mlir, for BenchmarkRun to run as clang gives them.
#include <stdlib.h>

double dot(long n) {
  double *x = malloc(n * sizeof *x), *y = malloc(n * sizeof *y), sum = 0;
  for (int i = 0; i < n; i++)
    x[i] = y[i] = 0.5;
  for (int round = 0; round < 8; round++)
    for (int i = 0; i < n; i++)
      sum += x[i] * y[i];
  free(x);
  free(y);
  return sum;
}

float saxpy(long n) {
  struct { float x, y; } *both = malloc(n * sizeof *both);
  for (int i = 0; i < n; i++)
    both[i].x = both[i].y = 1.5f;
  for (int round = 0; round < 8; round++)
    for (int i = 0; i < n; i++)
      both[i].y += 1.5f * both[i].x;
  float first = both[0].y;
  free(both);
  return first;
}

int a[48][48], c[48][48];

int matmul(long n) {
  for (int i = 0; i < 48; i++)
    for (int j = 0; j < 48; j++)
      a[i][j] = c[i][j] = 3;
  for (int i = 0; i < 48; i++)
    for (int j = 0; j < 48; j++)
      for (int k = 0; k < 48; k++)
        c[i][j] += a[i][k] * a[k][j];
  return c[47][47];
}

double stencil(long n) {
  double (*u)[10] = malloc(n * sizeof *u);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < 10; j++)
      u[i][j] = 0.3;
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < 9; j++)
      u[i][j] = ((u[i - 1][j] + u[i + 1][j]) + (u[i][j - 1] + u[i][j + 1])) * 0.3;
  double first = u[1][1];
  free(u);
  return first;
}

int histogram(long n) {
  unsigned char *text = malloc(n);
  int counts[256] = {0};
  for (int i = 0; i < n; i++)
    text[i] = i;
  for (int round = 0; round < 8; round++)
    for (int i = 0; i < n; i++)
      counts[text[i]]++;
  free(text);
  return counts[0];
}
