// The shadow of a block of whole pages is longer than the block, which must not show when that is moved or freed.
#include "check.h"

enum { PAGE = 4096 / sizeof(double) };

static double resized(double *x, int from, int to) {
  double *a = malloc(from * sizeof *a), total = 0;
  for (int i = 0; i < from; i++)
    a[i] = x[i % SIZE] * x[i % 5];
  a = realloc(a, to * sizeof *a);
  for (int i = from; i < to; i++)
    a[i] = a[i - from] * x[i % 7];
  for (int i = 0; i < to; i++)
    total += a[i] * a[i] / to;
  free(a);
  return total;
}

FUNCTION(grown) { return resized(x, n, 2 * n); }
FUNCTION(shrunk) { return resized(x, 2 * n, n); }

int main(void) {
  for (int n = PAGE - 1; n <= PAGE + 1; n++) {
    check("grown", grown, d_grown, n, ANY);
    check("shrunk", shrunk, d_shrunk, n, ANY);
  }
  puts("done");
}
