// The derivative of each complex function of libm, in each precision, is held against its closed form in long double.
// Float and double are tried over their whole range, where no step of a closed form overflows.
#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

typedef long double wide;
typedef long double complex number;
void __enzyme_autodiff(void *, ...);
void __enzyme_fwddiff(void *, ...);
extern int enzyme_const;

struct format {
  const char *name;
  wide epsilon, smallest, normal, largest;
  int lowest, highest;
};
static const struct format formatf = {"float", FLT_EPSILON, FLT_TRUE_MIN, FLT_MIN, FLT_MAX, -126, 126},
                           format = {"double", DBL_EPSILON, DBL_TRUE_MIN, DBL_MIN, DBL_MAX, -1022, 1022},
                           formatl = {"long double", LDBL_EPSILON, LDBL_TRUE_MIN, LDBL_MIN, LDBL_MAX, -8, 8};

enum { POINTS = 60 };

static wide point(const struct format *f, int i) {
  wide sign = i % 2 ? -1 : 1, digits = 1 + (i * 37 % 101 + 1) / 103.0L;
  i /= 2;
  return sign * ldexpl(digits, i < 16 ? f->lowest + (f->highest - f->lowest) * i / 15 : i - 22);
}

// A function reads z and w, and writes the result.
typedef void function(const number *z, const number *w, number *result);
typedef void derivative(const number *z, number *dz, const number *w, number *result, number *dresult);
struct subject {
  const char *name;
  const struct format *format;
  number (*round)(number), (*want)(number, number);
  function *value;
  derivative *reverse, *forward;
  int real;
};

static int failures;

static void check(const struct subject *s) {
  const struct format *f = s->format;
  int tried = 0, wrong = 0;
  for (int i = 0; i < POINTS * POINTS; i++) {
    number z = s->round(__builtin_complex(point(f, i / POINTS), point(f, i % POINTS))), value, result;
    number w = s->round(__builtin_complex(point(f, i * 7 % POINTS), point(f, (i * 13 / 5) % POINTS)));
    number want = s->want(z, w);
    s->value(&z, &w, &value);
    if (!(cabsl(want) < f->largest / 4) || !(cabsl(value) < f->largest / 2) || cabsl(value) < f->normal)
      continue;
    number reverse = 0, seed = 1, tangent = 1, forward = 0;
    s->reverse(&z, &reverse, &w, &result, &seed);
    s->forward(&z, &tangent, &w, &result, &forward);
    wide allowed = 256 * f->epsilon * cabsl(want) + 64 * f->smallest;
    tried++;
    if ((!(cabsl(conjl(reverse) - want) <= allowed) || !(cabsl(forward - (s->real ? creall(want) : want)) <= allowed)) && wrong++ < 3)
      printf("%s in %s at %Lg%+Lgi, %Lg%+Lgi: reverse %Lg%+Lgi, forward %Lg%+Lgi, want %Lg%+Lgi\n", s->name, f->name, creall(z), cimagl(z),
             creall(w), cimagl(w), creall(reverse), -cimagl(reverse), creall(forward), cimagl(forward), creall(want), cimagl(want));
  }
  if (tried < 100)
    printf("%s in %s has only %d points\n", s->name, f->name, tried);
  failures += wrong;
}

#define F(name) PASTE(name, SUFFIX)
#define PASTE(a, b) JOIN(a, b)
#define JOIN(a, b) a##b

// Each row has a name, a formula in z and w, and its derivative by z. That of a real function is the conjugate of its gradient.
#define FUNCTIONS(COMPLEX, REAL)                                    \
  COMPLEX(dividend, z / w, 1 / w)                                   \
  COMPLEX(divisor, w / z, -w / z / z)                               \
  COMPLEX(exp, F(cexp)(z), cexpl(z))                                \
  COMPLEX(log, F(clog)(z), 1 / z)                                   \
  COMPLEX(sqrt, F(csqrt)(z), 0.5 / csqrtl(z))                       \
  COMPLEX(sin, F(csin)(z), ccosl(z))                                \
  COMPLEX(cos, F(ccos)(z), -csinl(z))                               \
  COMPLEX(tan, F(ctan)(z), 1 / ccosl(z) / ccosl(z))                 \
  COMPLEX(sinh, F(csinh)(z), ccoshl(z))                             \
  COMPLEX(cosh, F(ccosh)(z), csinhl(z))                             \
  COMPLEX(tanh, F(ctanh)(z), 1 / ccoshl(z) / ccoshl(z))             \
  COMPLEX(asin, F(casin)(z), 1 / csqrtl((1 - z) * (1 + z)))         \
  COMPLEX(acos, F(cacos)(z), -1 / csqrtl((1 - z) * (1 + z)))        \
  COMPLEX(atan, F(catan)(z), 1 / (1 + z * z))                       \
  COMPLEX(asinh, F(casinh)(z), 1 / csqrtl(1 + z * z))               \
  COMPLEX(acosh, F(cacosh)(z), 1 / csqrtl(z - 1) / csqrtl(z + 1))   \
  COMPLEX(atanh, F(catanh)(z), 1 / ((1 - z) * (1 + z)))             \
  COMPLEX(proj, F(cproj)(z), 1)                                     \
  COMPLEX(base, F(cpow)(z, 1.125), 1.125 * cpowl(z, 0.125))         \
  COMPLEX(exponent, F(cpow)(0.5, z / 1024), F(cpow)(0.5, z / 1024) * clogl(0.5) / 1024) \
  REAL(abs, F(cabs)(z), conjl(z) / cabsl(z))                        \
  REAL(arg, F(carg)(z), -I / z)

#define DEFINE(name, formula, slope)                                                                     \
  static void F(name##_value_)(const number *first, const number *second, number *result) {              \
    TYPE complex z = *first, w = *second;                                                                \
    *result = formula;                                                                                   \
  }                                                                                                      \
  static number F(name##_want_)(number z, number w) { return slope; }                                    \
  static void F(name##_reverse_)(const number *z, number *dz, const number *w, number *y, number *dy) {  \
    __enzyme_autodiff(F(name##_value_), z, dz, enzyme_const, w, y, dy);                                  \
  }                                                                                                      \
  static void F(name##_forward_)(const number *z, number *dz, const number *w, number *y, number *dy) {  \
    __enzyme_fwddiff(F(name##_value_), z, dz, enzyme_const, w, y, dy);                                   \
  }
#define ROW(name, real) {#name, &F(format), F(round_), F(name##_want_), F(name##_value_), F(name##_reverse_), F(name##_forward_), real},
#define COMPLEX_ROW(name, ...) ROW(name, 0)
#define REAL_ROW(name, ...) ROW(name, 1)
#define SUBJECTS                                              \
  static number F(round_)(number z) { return (TYPE complex)z; } \
  FUNCTIONS(DEFINE, DEFINE)                                   \
  static const struct subject F(subjects)[] = {FUNCTIONS(COMPLEX_ROW, REAL_ROW)};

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
#define TYPE long double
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
