// Calls of BLAS in the precision SINGLE or double, by the names of FORTRAN or CBLAS, with WIDE or plain integers.
// Each function is tried with every combination of the choices that it reads from the bits of variant.
#include "check.h"

#ifdef SINGLE
typedef float real;
#define NAME(before, routine, after) before##s##routine##after
#define HOLD(f) CHECK_WITHIN(f, COUNT, 4e-3, 5e-3)
#else
typedef double real;
#define NAME(before, routine, after) before##d##routine##after
#define HOLD(f) CHECK(f, COUNT)
#endif

#ifdef WIDE
typedef long whole;
#define SPELL(before, routine, narrow, wide) NAME(before, routine, wide)
#else
typedef int whole;
#define SPELL(before, routine, narrow, wide) NAME(before, routine, narrow)
#endif

#ifdef FORTRAN
#define BLAS(routine) SPELL(, routine, _, _64_)
#define INT(n) &(whole){n}
#define REAL(x) &(real){x}
#define TRANS(t) (t ? variant % 3 ? "t" : "C" : "N")
#define ORDER
#define BY_ROWS 0
typedef whole *integer;
typedef real *scalar;
typedef char *flag;
#define ORDERED
#else
#define BLAS(routine) SPELL(cblas_, routine, , 64_)
#define INT(n) n
#define REAL(x) x
#define TRANS(t) (t ? variant % 3 ? 112 : 113 : 111)
#define ORDER BY_ROWS ? 101 : 102,
#define BY_ROWS BIT(0)
typedef whole integer;
typedef int flag;
typedef real scalar;
#define ORDERED int,
#endif

real BLAS(dot)(integer, const real *, integer, const real *, integer), BLAS(nrm2)(integer, real *, integer), BLAS(asum)(integer, real *, integer);
void BLAS(scal)(integer, scalar, real *, integer), BLAS(axpy)(integer, scalar, const real *, integer, real *, integer);
void BLAS(copy)(integer, real *, integer, real *, integer), BLAS(swap)(integer, real *, integer, real *, integer);
void BLAS(ger)(ORDERED integer, integer, scalar, real *, integer, real *, integer, real *, integer);
void BLAS(gemv)(ORDERED flag, integer, integer, scalar, const real *, integer, real *, integer, scalar, real *, integer);
void BLAS(gemm)(ORDERED flag, flag, integer, integer, integer, scalar, real *, integer, real *, integer, scalar, real *, integer);

static int variant;
#define BIT(i) (variant >> (i) & 1)
#define INCREMENT(i) INT((BIT(i) ? 2 : 1) * (BIT(i + 1) ? -1 : 1))

// The inputs are three arrays, alpha and beta.
enum { PART = 20, COUNT = 3 * PART + 2 };
APART void load(real *to, const double *from) {
  for (int i = 0; i < COUNT; i++)
    to[i] = from[i];
}
// This also overwrites the arrays, which the reverse sweep therefore cannot read.
APART double spend(real *v) {
  double sum = 0;
  for (int i = 0; i < 3 * PART; i++)
    sum += v[i] * sin(i + 1) + v[i] * v[i] / 8, v[i] = NAN;
  return sum;
}
#define NAMES(v) real *x = v, *y = x + PART, *z = y + PART, alpha = z[PART], beta = z[PART + 1]
#define START real v[COUNT]; load(v, in); NAMES(v)

static double dot(double *in, int n) {
  START;
  real first = BLAS(dot)(INT(5), x, INCREMENT(0), y, INCREMENT(2)), square = BLAS(dot)(INT(5), z, INCREMENT(0), z, INCREMENT(2));
  return first * square + BLAS(dot)(INT(9), x, INT(0), y, INT(1)) + BLAS(dot)(INT(-1), x, INT(1), y, INT(1)) + spend(v);
}

static double norms(double *in, int n) {
  START;
  real zeros[3] = {0 * x[0]};
  double sum = BLAS(nrm2)(INT(7), x, INCREMENT(0)) * (1 + BLAS(asum)(INT(7), y, INCREMENT(0))) + BLAS(nrm2)(INT(3), zeros, INT(1));
  return sum + spend(v);
}

static double scal(double *in, int n) {
  START;
  BLAS(scal)(INT(7), REAL(BIT(2) ? alpha : 0), x, INCREMENT(0));
  return spend(v);
}

static double axpy(double *in, int n) {
  START;
  BLAS(axpy)(INT(7), REAL(alpha), x, INCREMENT(0), y, INCREMENT(2));
  BLAS(axpy)(INT(3), REAL(beta), y, INT(1), y, INT(1));
  BLAS(axpy)(INT(9), REAL(beta), x, INT(0), z, INT(1));
  BLAS(axpy)(INT(9), REAL(alpha), y, INT(1), x, INT(0));
  return spend(v);
}

static double moves(double *in, int n) {
  START;
  real constants[4] = {1, 2, 3, 4};
  BLAS(copy)(INT(7), x, INCREMENT(0), y, INCREMENT(2));
  BLAS(swap)(INT(6), y, INCREMENT(0), z, INCREMENT(2));
  BLAS(copy)(INT(3), z, INT(1), z, INT(1));
  BLAS(copy)(INT(4), z, INT(0), x, INT(1));
  BLAS(copy)(INT(2), constants, INT(1), y + 1, INT(1));
  BLAS(swap)(INT(2), constants, INT(1), z + 3, INT(1));
  return spend(v);
}

static double ger(double *in, int n) {
  START;
  BLAS(ger)(ORDER INT(3), INT(4), REAL(alpha), x, INCREMENT(1), y, INCREMENT(3), z, INT(5));
  return spend(v);
}

static double gemv(double *in, int n) {
  START;
  BLAS(gemv)(ORDER TRANS(BIT(1)), INT(3), INT(4), REAL(alpha), x, INT(5), y, INCREMENT(2), REAL(beta), z, INCREMENT(4));
  BLAS(gemv)(ORDER TRANS(BIT(1)), INT(3), INT(0), REAL(alpha), x, INT(5), y, INT(1), REAL(beta), z, INT(1));
  return spend(v);
}

static double gemm(double *in, int n) {
  START;
  real *other = BIT(3) ? x : y;
  BLAS(gemm)(ORDER TRANS(BIT(1)), TRANS(BIT(2)), INT(2), INT(3), INT(BIT(4) ? 0 : 4), REAL(alpha), x, INT(5), other, INT(4), REAL(beta), z, INT(6));
  return spend(v);
}

// Beta is zero, but has a derivative, and the output starts as NaN.
static double unset(double *in, int n) {
  START;
  for (int i = 0; i < 8; i++)
    z[i] = NAN;
  BLAS(gemm)(ORDER TRANS(0), TRANS(0), INT(2), INT(2), INT(3), REAL(1), x, INT(3), y, INT(3), REAL(0), z + 4, INT(2));
  BLAS(gemv)(ORDER TRANS(0), INT(4), INT(4), REAL(alpha), x, INT(4), y, INT(1), REAL(beta - beta), z, INT(1));
  return spend(v);
}

static const real weights[9] = {0.1, -0.2, 0.3, 0.4, 0.5, -0.6, 0.7, 0.8, 0.2};

// A loop with constant weights, on the heap and in a callee's frame.
APART void step(real *state, real rate) {
  real next[3];
  BLAS(gemv)(ORDER TRANS(0), INT(3), INT(3), REAL(1), weights, INT(3), state, INT(1), REAL(0), next, INT(1));
  BLAS(axpy)(INT(3), REAL(rate * BLAS(dot)(INT(3), next, INT(1), BIT(1) ? weights : state, INT(1))), next, INT(1), state, INT(1));
}
static double steps(double *in, int n) {
  double sum = 0;
  for (int i = 0; i < 3; i++) {
    real *v = malloc(COUNT * sizeof(real));
    load(v, in);
    for (int j = 0; j <= i; j++)
      step(v, v[9] / 2);
    sum += spend(v), free(v);
  }
  return sum;
}

// The memory has no shadow of its own.
real *workspace;
static double outside(double *in, int n) {
  load(workspace, in);
  NAMES(workspace);
  BLAS(gemv)(ORDER TRANS(BIT(1)), INT(3), INT(4), REAL(alpha), x, INT(5), y, INCREMENT(2), REAL(beta), z, INT(-2));
  real size = BLAS(nrm2)(INT(5), z, INT(1));
  return size + spend(x);
}

// The memory holds an address before it holds floats, and beside them.
static double mixed(double *in, int n) {
  struct { real v[COUNT]; real *volatile own; union { real *volatile address; real pair[2]; }; } record;
  record.own = record.address = record.v;
  load(record.address, in);
  NAMES(record.own);
  BLAS(gemv)(ORDER TRANS(0), INT(2), INT(2), REAL(alpha), x, INT(2), y, INT(1), REAL(0), record.pair, INT(1));
  BLAS(axpy)(INT(2), REAL(beta), record.pair, INT(1), z, INT(1));
  return spend(record.own);
}

// All threads read the same arrays.
static double threads(double *in, int n) {
  START;
#pragma omp parallel for num_threads(4)
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 20; j++)
      BLAS(gemv)(ORDER TRANS(0), INT(4), INT(4), REAL(alpha / 8), x, INT(4), y, INT(1), REAL(1), z + 5 * i, INT(1));
  return spend(v);
}

#define EACH(f, bits) for (variant = 0; variant < 1 << bits; variant++) HOLD(f)

static void expect(const char *what, double got, double want) {
  if (!(fabs(got - want) <= 1e-5 * fabs(want)) && ++failures)
    printf("%s is %g, want %g\n", what, got, want);
}

static real length(real *x) { return BLAS(nrm2)(INT(2), x, INT(1)); }
static real cubed(real *x) {
  BLAS(scal)(INT(1), REAL(BLAS(dot)(INT(2), x, INT(1), x, INT(1))), x, INT(1));
  return x[0];
}
static void gradient_of_cubed(real *x, real *dx) { __enzyme_autodiff(cubed, x, dx); }
static real product(real *x, real *y) { return BLAS(dot)(INT(2), x, INT(1), y, INT(1)); }

extern int enzyme_width, enzyme_runtime_activity;
real __enzyme_fwddiff_real(void *, ...);
void *__enzyme_augmentfwd(void *, ...), __enzyme_reverse(void *, ...);
struct pair { double first, second; } __enzyme_fwddiff_pair(void *, ...);

static void exact(void) {
  for (int sign = -1; sign <= 1; sign += 2) {
    real unit = pow(sizeof(real) == 4 ? 1e36 : 1e300, sign), x[] = {3 * unit, 4 * unit}, dx[2] = {0};
    __enzyme_autodiff(length, x, dx);
    expect("the gradient of an extreme norm", dx[1], 0.8);
    expect("its tangent", __enzyme_fwddiff_real(length, x, (real[]){unit, 0}), 0.6 * unit);
  }
  real x[] = {2, 3}, dx[2] = {0}, second[2] = {0}, y[] = {5, 7};
  __enzyme_fwddiff(gradient_of_cubed, x, (real[]){0, 1}, dx, second);
  expect("a mixed second derivative", second[0], 6);
  expect("a second derivative", second[1], 4);
  dx[0] = 0;
  __enzyme_autodiff(product, enzyme_runtime_activity, x, dx, y, y);
  expect("a gradient by one side", dx[0], 5);
  expect("what is its own shadow", y[0], 5);
  dx[0] = x[0] = 1, x[1] = 3;
  void *tape = __enzyme_augmentfwd(product, x, dx, enzyme_const, y);
  y[0] = NAN;
  __enzyme_reverse(product, x, dx, enzyme_const, y, tape);
  expect("a gradient after its input has changed", dx[0], 6);
}

static void lanes(void) {
  double x[COUNT], one[COUNT] = {0}, both[2][COUNT] = {0}, sums[2] = {0};
  variant = 3;
  fill(x, COUNT);
  __enzyme_autodiff(gemm, x, one, COUNT);
  __enzyme_autodiff(gemm, enzyme_width, 2, x, both[0], both[1], COUNT);
  for (int i = 0; i < COUNT; i++) {
    expect("the first lane", both[0][i], one[i]);
    expect("the second lane", both[1][i], one[i]);
    sums[0] += one[i] * one[i], sums[1] += one[i] * x[i], both[1][i] = x[i];
  }
  struct pair slopes = __enzyme_fwddiff_pair(gemm, enzyme_width, 2, x, both[0], both[1], COUNT);
  expect("the first slope", slopes.first, sums[0]);
  expect("the second slope", slopes.second, sums[1]);
}

long heap_held(void);

int main(void) {
  workspace = malloc(COUNT * sizeof(real));
  EACH(dot, 4);
  EACH(norms, 2);
  EACH(scal, 3);
  EACH(axpy, 4);
  EACH(moves, 4);
  EACH(ger, 5);
  EACH(gemv, 6);
  EACH(gemm, 5);
  EACH(unset, 1);
  EACH(steps, 2);
  EACH(outside, 4);
  EACH(mixed, 1);
  exact();
  lanes();
  free(workspace);
  expect("the memory that is held", heap_held(), 0);
  EACH(threads, 1);
  return finish();
}
