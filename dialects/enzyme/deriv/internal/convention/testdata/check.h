// A program prints "done" and nothing else if all its expectations hold.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "enzyme.h"

#define EXPECT(got, want) expect(__LINE__, got, want)

static void expect(int line, double got, double want) {
  if (!(fabs(got - want) <= 1e-6 * (1 + fabs(want))))
    printf("line %d: got %g, want %g\n", line, got, want);
}

// The optimiser cannot see through this.
static double opaque(double x) {
  volatile double hidden = x;
  return hidden;
}
