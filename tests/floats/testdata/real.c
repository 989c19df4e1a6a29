// The derivative of each real function of libm, in float, double and long double, is held against its closed form in long double.
// Float and double are tried over their whole range, where no step of a closed form overflows.
#define _GNU_SOURCE
#include <float.h>
#include <math.h>
#include <stdio.h>

typedef long double wide;
wide __enzyme_autodiff_wide(void *, ...);
wide __enzyme_fwddiff_wide(void *, ...);
extern int enzyme_const;

struct format {
  const char *name;
  wide epsilon, smallest, normal, largest;
  int lowest, highest;
};
static const struct format formatf = {"float", FLT_EPSILON, FLT_TRUE_MIN, FLT_MIN, FLT_MAX, -149, 127},
                           format = {"double", DBL_EPSILON, DBL_TRUE_MIN, DBL_MIN, DBL_MAX, -1074, 1023},
                           formatl = {"long double", LDBL_EPSILON, LDBL_TRUE_MIN, LDBL_MIN, LDBL_MAX, -40, 40};

enum { POINTS = 2 * 200 };

// Points lie evenly over the exponents, near the ends of the range, near 1, and where exponentials saturate.
static wide point(const struct format *f, int i) {
  wide sign = i % 2 ? -1 : 1, digits = 1 + (i * 37 % 101) / 101.0L;
  i /= 2;
  if (i < 80)
    return sign * ldexpl(digits, f->lowest + (f->highest - f->lowest) * i / 79);
  if (i < 100)
    return sign * ldexpl(digits, i % 2 ? f->highest - (i - 80) / 2 : f->lowest + (i - 80) * 3);
  if (i < 140)
    return sign * (1 + ldexpl(i % 2 ? digits : -digits, 98 - i));
  return sign * ldexpl(digits, (i - 160) / 4);
}

typedef wide function(wide x, wide y);
struct subject {
  const char *name;
  const struct format *format;
  function *round, *value, *want, *slack, *reverse, *forward;
  int binary;
};

static int failures;

static void check(const struct subject *s) {
  const struct format *f = s->format;
  int tried = 0, wrong = 0;
  for (int i = 0; i < POINTS; i++)
    for (int j = s->binary ? i % 7 : 0; j < (s->binary ? POINTS : 1); j += 7) {
      wide x = s->round(point(f, i), 0), y = s->round(point(f, j), 0), want = s->want(x, y), value = s->value(x, y);
      if (!(fabsl(want) < f->largest / 2) || !isfinite(value) || x == 0 || y == 0)
        continue;
      // A subnormal argument or value has few digits, and a formula may use no more than those.
      wide relative = 64 * f->epsilon + f->smallest / fabsl(x) + (s->binary ? f->smallest / fabsl(y) : 0);
      wide allowed = fabsl(want) * relative + 64 * f->epsilon * s->slack(x, y) + 4 * f->smallest;
      if (s->binary && fabsl(value) < f->normal && fabsl(want) < 0x1p40 * f->normal)
        allowed += 0x1p20 * f->smallest + fabsl(want) / 2;
      wide reverse = s->reverse(x, y), forward = s->forward(x, y);
      tried++;
      if ((!(fabsl(reverse - want) <= allowed) || !(fabsl(forward - want) <= allowed)) && wrong++ < 3)
        printf("%s in %s at %Lg, %Lg: reverse %.20Lg, forward %.20Lg, want %.20Lg\n", s->name, f->name, x, y, reverse, forward, want);
    }
  if (tried < 20)
    printf("%s in %s has only %d points\n", s->name, f->name, tried);
  failures += wrong;
}

static wide digamma(wide x) {
  if (x < 0.5)
    return digamma(1 - x) - M_PIl / tanl(M_PIl * (x - roundl(x)));
  wide sum = 0;
  for (; x < 400; x++)
    sum -= 1 / x;
  wide t = 1 / (x * x);
  return sum + logl(x) - 0.5 / x - t * (1 / 12.0L - t * (1 / 120.0L - t / 252));
}

static int ignored;
static volatile int three = 3;
#define F(name) PASTE(name, SUFFIX)
#define PASTE(a, b) JOIN(a, b)
#define JOIN(a, b) a##b

// Each row has a name, a formula in x and y, its derivative by x, and the size of the terms that cancel in that.
#define FUNCTIONS(ONE, TWO)                                                                                      \
  ONE(sqrt, F(sqrt)(x), 0.5 / sqrtl(x), 0)                                                                       \
  ONE(cbrt, F(cbrt)(x), cbrtl(x) / 3 / x, 0)                                                                     \
  ONE(exp, F(exp)(x), expl(x), 0)                                                                                \
  ONE(exp2, F(exp2)(x), exp2l(x) * M_LN2l, 0)                                                                    \
  ONE(exp10, F(exp10)(x), exp10l(x) * M_LN10l, 0)                                                                \
  ONE(expm1, F(expm1)(x), expl(x), 0)                                                                            \
  ONE(log, F(log)(x), 1 / x, 0)                                                                                  \
  ONE(log2, F(log2)(x), M_LOG2El / x, 0)                                                                         \
  ONE(log10, F(log10)(x), M_LOG10El / x, 0)                                                                      \
  ONE(log1p, F(log1p)(x), 1 / (1 + x), 0)                                                                        \
  ONE(sin, F(sin)(x), cosl(x), 0)                                                                                \
  ONE(cos, F(cos)(x), -sinl(x), 0)                                                                               \
  ONE(tan, F(tan)(x), 1 / cosl(x) / cosl(x), 0)                                                                  \
  ONE(asin, F(asin)(x), 1 / sqrtl((1 - x) * (1 + x)), 0)                                                         \
  ONE(acos, F(acos)(x), -1 / sqrtl((1 - x) * (1 + x)), 0)                                                        \
  ONE(atan, F(atan)(x), 1 / (1 + x * x), 0)                                                                      \
  ONE(sinh, F(sinh)(x), coshl(x), 0)                                                                             \
  ONE(cosh, F(cosh)(x), sinhl(x), 0)                                                                             \
  ONE(tanh, F(tanh)(x), 1 / coshl(x) / coshl(x), 0)                                                              \
  ONE(asinh, F(asinh)(x), 1 / sqrtl(1 + x * x), 0)                                                               \
  ONE(acosh, F(acosh)(x), 1 / sqrtl((x - 1) * (x + 1)), 0)                                                       \
  ONE(atanh, F(atanh)(x), 1 / ((1 - x) * (1 + x)), 0)                                                            \
  ONE(erf, F(erf)(x), M_2_SQRTPIl * expl(-x * x), x * x * expl(-x * x))                                          \
  ONE(erfc, F(erfc)(x), -M_2_SQRTPIl * expl(-x * x), x * x * expl(-x * x))                                       \
  ONE(lgamma, F(lgamma)(x), digamma(x), 1 + logl(1 + fabsl(x)))                                                  \
  ONE(lgamma_r, PASTE(F(lgamma), _r)(x, &ignored), digamma(x), 1 + logl(1 + fabsl(x)))                           \
  ONE(tgamma, F(tgamma)(x), tgammal(x) * digamma(x), fabsl(tgammal(x)) * (1 + logl(1 + fabsl(x))))               \
  ONE(j0, F(j0)(x), -j1l(x), 1)                                                                                  \
  ONE(j1, F(j1)(x), (j0l(x) - jnl(2, x)) / 2, 1)                                                                 \
  ONE(jn, F(jn)(three, x), jnl(2, x) - 3 * jnl(3, x) / x, fminl(1, x * x))                                       \
  ONE(y0, F(y0)(x), -y1l(x), 1)                                                                                  \
  ONE(y1, F(y1)(x), (y0l(x) - ynl(2, x)) / 2, 1)                                                                 \
  ONE(yn, F(yn)(three, x), (ynl(2, x) - ynl(4, x)) / 2, 1)                                                       \
  ONE(scalbln, F(scalbln)(x, three), 8, 0)                                                                       \
  ONE(frexp, F(frexp)(x, &ignored), frexpl(x, &ignored) / x, 0)                                                  \
  ONE(significand, F(significand)(x), significandl(x) / x, 0)                                                    \
  ONE(cube, F(pow)(x, 3), 3 * x * x, 0)                                                                          \
  TWO(nextafter, F(nextafter)(x, y), 1, 0)                                                                       \
  TWO(dividend, x / y, 1 / y, 0)                                                                                 \
  TWO(divisor, y / x, -y / x / x, 0)                                                                             \
  TWO(hypot, F(hypot)(x, y), x / hypotl(x, y), 0)                                                                \
  TWO(rise, F(atan2)(x, y), y / (x * x + y * y), 0)                                                              \
  TWO(run, F(atan2)(y, x), -y / (x * x + y * y), 0)                                                              \
  TWO(base, F(pow)(x, y), y * powl(x, y) / x, fabsl(y * powl(x, y) / x * logl(fabsl(x))) / 32)                   \
  TWO(exponent, F(pow)(F(fabs)(y), x), powl(fabsl(y), x) * logl(fabsl(y)), 0)                                    \
  TWO(fmod, F(fmod)(y, x), (fmodl(y, x) - y) / x, 0)                          \
  TWO(remquo, F(remquo)(y, x, &ignored), (remainderl(y, x) - y) / x, 0)

#define DEFINE(name, formula, derivative, cancelled)                                                             \
  static wide F(name##_value_)(wide first, wide second) {                                                        \
    TYPE x = first, y = second;                                                                                  \
    return formula;                                                                                              \
  }                                                                                                              \
  static wide F(name##_want_)(wide x, wide y) { return derivative; }                                             \
  static wide F(name##_slack_)(wide x, wide y) { return cancelled; }                                             \
  static wide F(name##_reverse_)(wide x, wide y) { return __enzyme_autodiff_wide(F(name##_value_), x, enzyme_const, y); } \
  static wide F(name##_forward_)(wide x, wide y) { return __enzyme_fwddiff_wide(F(name##_value_), x, 1.0L, enzyme_const, y); }
#define ROW(name, binary) \
  {#name, &F(format), F(round_), F(name##_value_), F(name##_want_), F(name##_slack_), F(name##_reverse_), F(name##_forward_), binary},
#define UNARY(name, ...) ROW(name, 0)
#define BINARY(name, ...) ROW(name, 1)
#define SUBJECTS                                          \
  static wide F(round_)(wide x, wide y) { return (TYPE)x; } \
  FUNCTIONS(DEFINE, DEFINE)                               \
  static const struct subject F(subjects)[] = {FUNCTIONS(UNARY, BINARY)};

#define TYPE float
#define SUFFIX f
SUBJECTS
#undef TYPE
#undef SUFFIX
#define TYPE double
#define SUFFIX
SUBJECTS
#undef TYPE
#undef SUFFIX
#define TYPE wide
#define SUFFIX l
SUBJECTS

int main(void) {
  for (int i = 0; i < sizeof subjects / sizeof *subjects; i++) {
    check(subjectsf + i);
    check(subjects + i);
    check(subjectsl + i);
  }
  puts("done");
  return failures != 0;
}
