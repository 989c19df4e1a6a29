// Reads calls, each a name of 16 bytes and four operands of 128 bits, and writes the two parts of what glibc gives.
#include <stdio.h>
#include <string.h>

typedef __float128 real;
typedef _Complex float __attribute__((mode(TC))) complex;

#define REAL(F) \
  F(exp) F(exp2) F(exp10) F(expm1) F(log) F(log2) F(log10) F(log1p) F(cbrt) F(sin) F(cos) F(tan) F(asin) F(acos) F(atan) \
  F(sinh) F(cosh) F(tanh) F(asinh) F(acosh) F(atanh) F(erf) F(erfc) F(tgamma) F(lgamma) F(j0) F(j1) F(y0) F(y1) F(sqrt) F(rint) F(fabs)
#define BINARY(F) F(pow) F(atan2) F(hypot) F(remainder) F(copysign)
#define COMPLEX(F) \
  F(cexp) F(clog) F(csqrt) F(csin) F(ccos) F(ctan) F(csinh) F(ccosh) F(ctanh) F(casin) F(cacos) F(catan) F(casinh) F(cacosh) F(catanh)

// glibc's headers declare these only for GCC.
#define DECLARE(f) real f##f128(real);
REAL(DECLARE)
#define DECLARE_BINARY(f) real f##f128(real, real);
BINARY(DECLARE_BINARY)
#define DECLARE_COMPLEX(f) complex f##f128(complex);
COMPLEX(DECLARE_COMPLEX)
complex cpowf128(complex, complex);

static const real pi = 3.14159265358979323846264338327950288Q;

static real sinpi(real x) {
  real rest = remainderf128(x, 1);
  if (rest == 0) return copysignf128(0, x);
  return sinf128(pi * rest) * (remainderf128(x, 2) == rest ? 1 : -1);
}

static real cospi(real x) {
  real rest = 0.5Q - fabsf128(remainderf128(x, 2));
  return sinf128(pi * rest);
}

static complex pair(real re, real im) { return __builtin_complex(re, im); }

static complex apply(const char *name, real x, real y, complex z, complex w) {
#define IS(f, result) if (!strcmp(name, #f)) return result;
#define CALL(f) IS(f, f##f128(x))
#define CALL_BINARY(f) IS(f, f##f128(x, y))
#define CALL_COMPLEX(f) IS(f, f##f128(z))
  REAL(CALL) BINARY(CALL_BINARY) COMPLEX(CALL_COMPLEX)
  IS(rsqrt, 1 / sqrtf128(x))
  IS(sinpi, sinpi(x)) IS(cospi, cospi(x)) IS(tanpi, sinpi(x) / cospi(x))
  IS(asinpi, asinf128(x) / pi) IS(acospi, acosf128(x) / pi) IS(atanpi, atanf128(x) / pi) IS(atan2pi, atan2f128(x, y) / pi)
  IS(powr, expf128(y * logf128(x)))
  IS(cdiv, z / w) IS(cpow, cpowf128(z, w))
  IS(cexpm1, cexpf128(z) - 1) IS(clog1p, clogf128(z + 1)) IS(crsqrt, 1 / csqrtf128(z)) IS(csign, z / hypotf128(x, y))
  IS(catan2, pair(0, -1) * clogf128((w + pair(-y, x)) / csqrtf128(w * w + z * z)))
  __builtin_trap();
}

int main(void) {
  struct { char name[16]; real v[4]; } call;
  while (fread(&call, sizeof call, 1, stdin)) {
    complex result = apply(call.name, call.v[0], call.v[1], pair(call.v[0], call.v[1]), pair(call.v[2], call.v[3]));
    fwrite(&result, sizeof result, 1, stdout);
  }
}
