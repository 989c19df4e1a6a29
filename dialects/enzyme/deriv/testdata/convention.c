// Each part of the convention for C, against closed forms. The program prints what is wrong.
#include <complex.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline))
#define EXPECT(got, want) expect(__LINE__, got, want)

extern int enzyme_dup, enzyme_dupnoneed, enzyme_const, enzyme_out, enzyme_width;
struct floats { float a, b; };
struct triple { double a, b, c; };
double __enzyme_autodiff(void *, ...);
void __enzyme_autodiff_void(void *, ...);
struct floats __enzyme_autodiff_floats(void *, ...);
struct triple __enzyme_autodiff_triple(void *, ...);
double __enzyme_fwddiff(void *, ...);
struct triple __enzyme_fwddiff_triple(void *, ...);
void *__enzyme_augmentfwd(void *, ...);
double __enzyme_reverse(void *, ...);

static volatile int three = 3;
static volatile double two = 2;

APART static void expect(int line, double got, double want) {
  if (!(fabs(got - want) <= 1e-6 * (1 + fabs(want))))
    printf("line %d: got %g, want %g\n", line, got, want);
}

#define BOTH(f, want) (EXPECT(__enzyme_autodiff((void *)f, two), want), EXPECT(__enzyme_fwddiff((void *)f, two, 1.0), want))

static double power(double x, short n) {
  double y = 1;
  while (n--)
    y *= x;
  return y;
}

static double ratio(float a, float b) { return a / b; }
static double slope(double x) { return __enzyme_autodiff((void *)power, x, three + 1); }
static double curvature(double x) { return __enzyme_autodiff((void *)slope, x); }

static void conventions(void) {
  EXPECT(__enzyme_autodiff((void *)power, two, three), 12);
  struct floats by = __enzyme_autodiff_floats((void *)ratio, enzyme_out, two, enzyme_out, 4.0);
  EXPECT(by.a, 0.25), EXPECT(by.b, -0.125);
  EXPECT(__enzyme_autodiff_triple((void *)power, enzyme_width, 3, two, enzyme_const, three).c, 12);
  EXPECT(__enzyme_fwddiff_triple((void *)power, enzyme_width, 3, enzyme_dup, two, 1.0, 2.0, 3.0, three).c, 36);
  void *tape = __enzyme_augmentfwd((void *)power, two, 1000 * three);
  EXPECT(isinf(__enzyme_reverse((void *)power, two, 1000 * three, tape)), 1);
  tape = __enzyme_augmentfwd((void *)power, two, three);
  EXPECT(__enzyme_reverse((void *)power, 0.0, 0, tape), 12);
  BOTH(slope, 48);
  BOTH(curvature, 48);
}

double remembered, shared[2];
void *__enzyme_inactive_global_remembered = &remembered;
APART static void remember(double x) { remembered = shared[1] = x; }
static double through_globals(double x) { return remember(x), x * remembered + shared[1] * shared[1]; }

APART double frozen(double x) { return x * x; }
void *__enzyme_inactivefn_frozen = frozen;
static double through_inactive(double x) { return frozen(x) * x; }

struct with_tangent { double value, tangent; };
struct with_tape { void *tape; double value; };
APART double step(double x) { return floor(x); }
static struct with_tangent step_tangent(double x, double dx) { return (struct with_tangent){floor(x), 7 * dx}; }
static struct with_tape step_forward(double x) { return (struct with_tape){(void *)7, floor(x)}; }
static double step_reverse(double x, double seed, void *tape) { return (long)tape * seed; }
void *__enzyme_register_derivative_step[] = {step, step_tangent};
void *__enzyme_register_gradient_step[] = {step, step_forward, step_reverse};
static double through_rule(double x) { return step(x) * x; }

static int blocks;
APART void *take(int pool, size_t size) { return blocks += pool, malloc(size); }
APART void give(int pool, void *block) { blocks -= pool, free(block); }
void *__enzyme_allocation_like_take[] = {take, (void *)1, "0,-1", give};
static double through_allocator(double x) {
  double *cells = take(three, three * sizeof *cells);
  for (int i = 0; i < three; i++)
    cells[i] = x * i;
  double y = cells[three - 1] * cells[1];
  give(three, cells);
  return y;
}

static void registrations(void) {
  BOTH(through_globals, 6);
  BOTH(through_globals, 6);
  BOTH(through_inactive, 4);
  BOTH(through_rule, 16);
  BOTH(through_allocator, 8);
  EXPECT(blocks, 0);
}

struct record { int count; double *values; float scale; double bias; };
APART static double score(struct record r) { return r.values[r.count] * r.scale + r.bias; }
static double through_records(double x) {
  struct record *records = calloc(three, sizeof *records);
  double values[2] = {0, x * x};
  records[0] = (struct record){1, values, x, 5 * x};
  memmove(records + 1, records, (three - 1) * sizeof *records);
  records = realloc(records, 100 * sizeof *records);
  memset(records, 0, sizeof *records);
  double y = score(records[three - 2]) + records[0].bias;
  free(records);
  return y;
}

APART static double sum(int n, ...) {
  va_list rest;
  va_start(rest, n);
  double y = 0;
  while (n--) {
    int weight = va_arg(rest, int);
    y += weight * va_arg(rest, double);
  }
  va_end(rest);
  return y;
}
static double through_ellipsis(double x) { return sum(2, 3, x, three, x * x); }

static int descending(const void *a, const void *b) { return (*(double *)a < *(double *)b) - (*(double *)a > *(double *)b); }
static double through_sort(double x) {
  double values[] = {x, x * x * x, -x, x * x};
  qsort(values, three + 1, sizeof *values, descending);
  return values[1];
}

static double cube(double x) { return x * x * x; }
static double (*volatile chosen)(double) = cube;
static double through_pointer(double x) { return chosen(x); }

static double through_complex(double x) { return cimag(clog(csqrt(cexp(__builtin_complex(x, x / 2)))) * __builtin_complex(x, 0.0) / __builtin_complex(two, 0.0)); }

typedef double lanes __attribute__((vector_size(16)));
APART static lanes spread(double x) { return (lanes){x, x * x}; }
static double through_lanes(double x) {
  lanes v = spread(x);
  return v[0] * v[1];
}

struct stack { int count; long pushes; double values[4]; };
APART static void push(struct stack *s, double x) { s->values[s->count++] = x * ++s->pushes; }
static double through_stack(double x) {
  struct stack s = {0};
  push(&s, x), push(&s, x);
  return s.values[s.count - 1] * s.values[0];
}

static void memory(void) {
  BOTH(through_stack, 8);
  BOTH(through_records, 17);
  BOTH(through_ellipsis, 15);
  BOTH(through_sort, 4);
  BOTH(through_pointer, 12);
  BOTH(through_complex, 0.5);
  BOTH(through_lanes, 12);
}

static void assign(struct triple *to, const struct triple *from) { *to = *from; }

static void copies(void) {
  struct triple from = {1, 2, 3}, to, d_from = {1, 1, 1}, d_to = {4, 5, 6};
  __enzyme_autodiff_void((void *)assign, enzyme_dupnoneed, &to, &d_to, &from, &d_from);
  EXPECT(d_from.c, 7), EXPECT(d_to.c, 0);
}

int main(void) {
  conventions(), registrations(), memory(), copies();
  puts("done");
}
