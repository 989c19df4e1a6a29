// The functions of libm at their special cases and at the ends of the range, with errno. Package apmath tests the last digits.
#define _GNU_SOURCE
#include <complex.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static volatile double values[] = {
  0, -0.0, 1, -1, 0.5, -2.5, 3, -4, 709.6, -800, 1e-310, -1e-320, 1.1e15, DBL_MAX, INFINITY, -INFINITY, NAN,
};
static volatile double parts[] = {0, -0.0, 0.7, -3, INFINITY};

#define EACH(x, list) for (int x##i = 0; x##i < sizeof list / sizeof *list; x##i++) for (double x = list[x##i], once = 1; once; once = 0)

// show leaves out the sign of a NaN, which differs between machines.
static void show(int digits, long double x) {
  printf(" %.*Lg/%d", digits, x != x ? NAN : x, errno);
  errno = 0;
}

#define ROW(label, loops, ...) printf(label); loops { __VA_ARGS__; } puts("");
#define UNARY(name) ROW(#name, EACH(x, values), show(10, name(x)), show(3, name##f(x)), show(12, name##l(x)))
#define BINARY(name) ROW(#name, EACH(x, values) EACH(y, values), show(10, name(x, y)))
#define INTEGER(name) ROW(#name, EACH(x, values), show(21, name(x)))
// C leaves the signs open where a part is NaN or an operand infinite.
#define SHOW_COMPLEX(z, exact) { \
    long double complex w = z; \
    errno = 0, show(4, (exact) ? creall(w) : fabsl(creall(w))), show(4, (exact) ? cimagl(w) : fabsl(cimagl(w))); }
#define COMPLEX(name) ROW(#name, EACH(x, parts) EACH(y, parts), SHOW_COMPLEX(name(CMPLX(x, y)), isfinite(y) && isfinite(x)))
#undef CMPLX
#define CMPLX(x, y) __builtin_complex(x, y)

int main(void) {
  UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan) UNARY(sinh) UNARY(cosh) UNARY(tanh)
  UNARY(asinh) UNARY(acosh) UNARY(atanh) UNARY(exp) UNARY(exp2) UNARY(exp10) UNARY(expm1) UNARY(log) UNARY(log2) UNARY(log10) UNARY(log1p)
  UNARY(sqrt) UNARY(cbrt) UNARY(erf) UNARY(erfc) UNARY(tgamma) UNARY(lgamma) UNARY(logb) UNARY(j0) UNARY(y0)
  UNARY(fabs) UNARY(ceil) UNARY(floor) UNARY(trunc) UNARY(round) UNARY(roundeven) UNARY(rint) UNARY(nearbyint)
  BINARY(pow) BINARY(atan2) BINARY(hypot) BINARY(fmod) BINARY(remainder) BINARY(fdim) BINARY(nextafter) BINARY(nexttoward) BINARY(copysign)
  INTEGER(ilogb) INTEGER(lround) INTEGER(llrint)

  int n;
  double other;
  ROW("fmax", EACH(x, values), show(10, fmax(x, 0.25)), show(10, fmin(NAN, x)), show(10, fma(x, x, -x)))
  ROW("frexp", EACH(x, values), show(17, frexp(x, &n)), show(9, n), show(17, modf(x, &other)), show(17, other))
  ROW("ldexp", EACH(x, values), show(17, ldexp(x, -1075)), show(17, scalbn(x, 1023)),
      show(17, scalbln(x, 1L << 40)), show(20, ldexpl(x, 9000)))
  ROW("remquo", EACH(x, values), n = 0, show(17, remquo(x, -2, &n)), show(9, n % 8))
  ROW("signgam", EACH(x, values), lgamma(x), show(1, signgam), lgamma_r(x, &n), show(1, n))
  ROW("sincos", EACH(x, values), double sine; sincos(x, &sine, &other), show(10, sine), show(10, other))

  COMPLEX(cexp) COMPLEX(clog) COMPLEX(csqrt) COMPLEX(csin) COMPLEX(ccos) COMPLEX(ctan) COMPLEX(csinh) COMPLEX(ccosh) COMPLEX(ctanh)
  COMPLEX(casin) COMPLEX(cacos) COMPLEX(catan) COMPLEX(casinh) COMPLEX(cacosh) COMPLEX(catanh) COMPLEX(cproj) COMPLEX(conj)
  COMPLEX(cabs) COMPLEX(carg) COMPLEX(cexpf) COMPLEX(cabsf) COMPLEX(csqrtl) COMPLEX(cabsl)
  ROW("cpow", EACH(x, parts), if (isfinite(x)) SHOW_COMPLEX(cpow(CMPLX(x, 2.0), CMPLX(0.3, x)), 1))
  ROW("products", EACH(a, parts) EACH(b, parts) EACH(c, parts) EACH(d, parts),
      SHOW_COMPLEX(CMPLX(a, b) * CMPLX(c, d), 1) SHOW_COMPLEX((float complex)CMPLX(a, b) * (float complex)CMPLX(c, d), 0)
      SHOW_COMPLEX(CMPLX(a, b) / CMPLX(c, d), 0))
  exit(0);
}
