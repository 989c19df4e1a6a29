#include "check.h"

struct two { double a, b; };
struct three { double a, b, c; };
struct floats { float a, b, c; };
struct two __enzyme_autodiff_two(void *, ...), __enzyme_fwddiff_two(void *, ...), __enzyme_batch_two(void *, ...);
struct three __enzyme_autodiff_three(void *, ...), __enzyme_fwddiff_three(void *, ...), __enzyme_batch_three(void *, ...);
struct floats __enzyme_autodiff_floats(void *, ...);

static double product(double x, double y) { return x * y * y; }
static double sum(double x, double y) { return x + 3 * y; }
static float small(float x, float y) { return x * y * y; }
static double dot(const double *x, const double *y, int n) {
  double total = 0;
  for (int i = 0; i < n; i++)
    total += x[i] * y[i];
  return total;
}
static double scale(double *x, double by) { return *x *= by; }
static double root(double x, double y) { return sqrt(x) + y; }
static void copy(void *to, const void *from, size_t bytes) {
  __enzyme_double(to, bytes);
  memcpy(to, from, bytes);
}
static void copy_record(void *to, const void *from) {
  __enzyme_float(to, 8);
  __enzyme_integer((char *)to + 8, 8);
  memcpy(to, from, 16);
}
static double frozen(double x) { return __enzyme_ignore_derivatives(x * x) * x; }
static double half_inactive(double x) { return __enzyme_call_inactive(product, x, x) * x; }

int enzyme_count = 2; // a variable of the program, and no marker

static void spellings(void) {
  double x = opaque(2), y = opaque(3);
  EXPECT(__enzyme_autodiff(product, enzyme_const, x, enzyme_out, y), 12);
  EXPECT(__enzyme_autodiff(product, &enzyme_out, x, &enzyme_const, y), 9);
  EXPECT(__enzyme_autodiff(product, "enzyme_const", x, y), 12);
  int marker = enzyme_const;
  double (*function)(double, double) = product;
  for (int i = 0; i < enzyme_count; i++)
    EXPECT(__enzyme_autodiff(function, x, marker, y), 9);
  EXPECT(__enzyme_autodiff(product, enzyme_byref, sizeof x, &x, enzyme_const, y), 9);
  for (int i = 0; i < enzyme_count; i++)
    EXPECT(__enzyme_autodiff(i ? product : sum, enzyme_const, x, y), i ? 12 : 3);
  EXPECT(__enzyme_autodiff(sin, x), cos(2));
}

static void results(void) {
  double x = opaque(2), y = opaque(3);
  struct three all = __enzyme_autodiff_three(product, enzyme_primal_return, x, y);
  EXPECT(all.a, 18), EXPECT(all.b, 9), EXPECT(all.c, 12);
  struct floats narrow = __enzyme_autodiff_floats(small, x, y, enzyme_primal_return);
  EXPECT(narrow.a, 18), EXPECT(narrow.b, 9), EXPECT(narrow.c, 12);
  struct two both = __enzyme_fwddiff_two(product, enzyme_primal_return, enzyme_dup_return, x, 1.0, y, 1.0);
  EXPECT(both.a, 18), EXPECT(both.b, 21);
  all = __enzyme_fwddiff_three(product, enzyme_primal_return, enzyme_width, 2, x, 1.0, 0.0, y, 0.0, 1.0);
  EXPECT(all.a, 18), EXPECT(all.b, 9), EXPECT(all.c, 12);
  EXPECT(__enzyme_fwddiff(product, enzyme_const_return, enzyme_primal_return, x, 1.0, y, 1.0), 18);
  EXPECT(__enzyme_autodiff(product, enzyme_active_return, enzyme_noret, x, enzyme_const, y), 9);

  double z = 5, dz = 1;
  EXPECT(__enzyme_autodiff(scale, enzyme_const_return, &z, &dz, y), 5);
  EXPECT(dz, 3);
}

// Its callers never look at what it returns.
double gradient_of_dot(double *x, double *dx) {
  double ignored = __enzyme_autodiff(dot, x, dx, enzyme_const, x, 2);
  return ignored;
}

double kept_but_unread;

static void unread(void) {
  double x[2] = {opaque(1), 2}, dx[2] = {0};
  kept_but_unread = __enzyme_autodiff(dot, x, dx, enzyme_const, x, 2);
  struct three large __attribute__((unused)) = __enzyme_autodiff_three(dot, x, dx, enzyme_const, x, 2);
  struct two small __attribute__((unused)) = __enzyme_autodiff_two(dot, x, dx, enzyme_const, x, 2);
  EXPECT(dx[1], 6);
}

static void shadows(void) {
  double x[2] = {opaque(1), 2}, y[2] = {3, 4}, dx[2] = {0}, dy[2] = {0};
  __enzyme_autodiff(dot, enzyme_dup, x, enzyme_dup, y, enzyme_const, enzyme_count, enzyme_interleave, dx, dy);
  EXPECT(dx[1], 4), EXPECT(dy[1], 2);
  __enzyme_autodiff(dot, enzyme_not_overwritten, enzyme_dupnoneed, x, y, 2, enzyme_interleave, dx, dy);
  EXPECT(dx[0], 6), EXPECT(dy[0], 2);
  gradient_of_dot(y, dy);
  EXPECT(dy[0], 5);

  double axes[2][2] = {{1, 0}, {0, 1}};
  struct two slopes = __enzyme_fwddiff_two(dot, enzyme_width, 2, enzyme_dupv, sizeof axes[0], x, axes, enzyme_const, y, 2);
  EXPECT(slopes.a, 3), EXPECT(slopes.b, 4);

  double *volatile own = y;
  dx[0] = 0;
  __enzyme_autodiff(dot, enzyme_runtime_activity, x, dx, y, own, 2);
  EXPECT(dx[0], 3), EXPECT(y[0], 3);
  EXPECT(__enzyme_fwddiff(dot, enzyme_runtime_activity, x, axes[1], y, own, 2), 4);
  EXPECT(__enzyme_fwddiff(root, enzyme_strong_zero, opaque(0), 0.0, 1.0, 1.0), 1);
}

static void hints(void) {
  double *memory = calloc(8, sizeof *memory);
  memory[3] = 7;
  __enzyme_autodiff(copy, memory, memory + 2, memory + 4, memory + 6, (size_t)opaque(16));
  EXPECT(memory[3], 0), EXPECT(memory[7], 7);
  struct record { float a, b; int c, d; } *records = calloc(4, sizeof *records);
  records[1].b = 2, records[2].d = 9;
  __enzyme_autodiff(copy_record, records, records + 1, records + 2, records + 3);
  EXPECT(records[3].b, 2), EXPECT(records[0].d, 9);
  free(memory), free(records);

  EXPECT(__enzyme_autodiff(frozen, opaque(3)), 9);
  EXPECT(__enzyme_autodiff(half_inactive, opaque(2)), 8);
  EXPECT(__enzyme_virtualreverse(product) == product, 1);
}

static void batches(void) {
  struct three all = __enzyme_batch_three(product, enzyme_width, 3, enzyme_vector, 1.0, 2.0, 3.0, enzyme_scalar, opaque(2));
  EXPECT(all.a, 4), EXPECT(all.b, 8), EXPECT(all.c, 12);
  double x[4] = {1, 2, 3, 4};
  __enzyme_batch(scale, enzyme_width, 2, enzyme_buffer, 2 * sizeof *x, x, 10.0, 100.0);
  EXPECT(x[0], 10), EXPECT(x[1], 2), EXPECT(x[2], 300);
}

int main(void) {
  spellings(), results(), unread(), shadows(), hints(), batches();
  puts("done");
}
