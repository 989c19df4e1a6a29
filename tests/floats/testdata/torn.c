// A mask that is known only at run time passes a float, blocks it, or stops the derivative.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

double __enzyme_autodiff(void *, ...);

static double masked(double x, uint64_t mask) {
  uint64_t bits;
  memcpy(&bits, &x, 8);
  bits &= mask;
  memcpy(&x, &bits, 8);
  return 3 * x;
}

static __attribute__((noinline)) double slope(volatile uint64_t mask) { return __enzyme_autodiff(masked, 1.1, mask); }

int main(void) {
  printf("%g %g\n", slope(-1), slope(0));
  fflush(stdout);
  printf("%g\n", slope(0xffff00ff00ff00ff));
}
