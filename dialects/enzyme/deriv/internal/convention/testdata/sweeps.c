#include "check.h"

struct started { void *tape; double value; };
struct made { void *tape; double *value, *shadow; };
struct two { double a, b; };
struct started __enzyme_augmentfwd_started(void *, ...);
struct made __enzyme_augmentfwd_made(void *, ...);
double __enzyme_augmentfwd_value(void *, ...);
struct two __enzyme_reverse_two(void *, ...);

static double power(double x, int n) {
  double y = 1;
  for (int i = 0; i < n; i++)
    y *= x;
  return y;
}

static double *squared(double x) {
  double *y = malloc(sizeof *y);
  *y = x * x;
  return y;
}

static struct two polar(double r, double angle) { return (struct two){r * cos(angle), r * sin(angle)}; }

int main(void) {
  int n = opaque(4);
  struct started first = __enzyme_augmentfwd_started(power, 2.0, n);
  void *second = __enzyme_augmentfwd(power, enzyme_noret, 3.0, n);
  EXPECT(first.value, 16);
  EXPECT(__enzyme_reverse(power, 2.0, n, 10.0, first.tape), 320);
  EXPECT(__enzyme_reverse(power, 3.0, n, second), 108);

  size_t size = __enzyme_augmentsize(power, enzyme_out, enzyme_const);
  char *bytes = malloc(size + 1);
  EXPECT(__enzyme_augmentfwd_value(power, enzyme_allocated, size, enzyme_tape, bytes + 1, 2.0, n), 16);
  EXPECT(__enzyme_reverse(power, enzyme_allocated, size, enzyme_tape, bytes + 1, 2.0, n, 0.5), 16);
  free(bytes);

  struct made made = __enzyme_augmentfwd_made(squared, opaque(3));
  EXPECT(*made.value, 9);
  *made.shadow = 2;
  EXPECT(__enzyme_reverse(squared, 3.0, made.tape), 12);
  free(made.value);

  void *tape = __enzyme_augmentfwd(polar, 2.0, opaque(0));
  struct two slopes = __enzyme_reverse_two(polar, 2.0, 0.0, (struct two){5, 7}, tape);
  EXPECT(slopes.a, 5), EXPECT(slopes.b, 14);
  puts("done");
}
