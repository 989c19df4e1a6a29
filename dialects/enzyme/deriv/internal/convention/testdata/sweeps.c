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

__attribute__((noinline)) static void rotate(double *x) {
  double first = x[0];
  x[0] = x[0] * cos(x[1]), x[1] = sin(first);
}

static void steps(double *x, int n) {
  for (int i = 0; i < n; i++)
    rotate(x);
}

// One forward sweep, of more steps than one chunk of the tape holds, serves each row of a Jacobian.
static void rows(void) {
  int n = opaque(300);
  double x[2] = {0.1, 0.2}, dx[2];
  void *tape = __enzyme_augmentfwd(steps, x, dx, n);
  for (int row = 0; row < 3; row++) {
    double y[2] = {0.1, 0.2}, dy[2] = {row == 0, row != 0};
    memcpy(dx, dy, sizeof dx);
    if (row < 2)
      __enzyme_reverse(steps, enzyme_nofree, x, dx, n, tape);
    else
      __enzyme_reverse(steps, x, dx, n, tape);
    __enzyme_autodiff(steps, y, dy, n);
    EXPECT(dx[0] / dy[0], 1), EXPECT(dx[1] / dy[1], 1);
  }
}

int main(void) {
  rows();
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
