// strtod, strtol and their kin: the value, where it ends and errno.
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *texts[] = {
  "", " ", "-", "+.", ".5", "5.", " \t\n-1.25e+2x", "1e", "1e+", "1E-2", "-0", "00012", "089", "1,5", "1_000", "- 1", "+-1", "0.1",
  "1e308", "1.8e308", "1e-310", "2e-324", "3e-324", "1e-5000", "1e5000", "1e99999999999999999999", "0e99999999999999999999",
  "1.00000005960464477539062500000000000000000000000001", "9007199254740993", "9007199254740993.0000000000000000000001",
  "0x", "0x.", "0xg", "0x1p", "0X1.8P1", "-0x.8", "0x1p-1074", "0x1.8p-1074", "0x1.000001000000000000001p0", "0x1p99999999999", "0x0p9",
  "inf", "-INFINITY", "infinit", "in", "nan", "-NaN", "nan(", "nan()", "nan(0x12)", "nan(a_b)c", "nan(1 )",
  "2147483648", "9223372036854775807", "9223372036854775808", "-9223372036854775808", "-9223372036854775809",
  "18446744073709551615", "18446744073709551616", "-18446744073709551615", "-99999999999999999999", "zZ", "0b11", "0x7fff",
};

#define READ(format, call) errno = 0, end = 0; { __typeof__(call) v = call; printf(" " format "/%td/%d", v, end - text, errno); }

static unsigned long bits(double x) {
  unsigned long n;
  memcpy(&n, &x, sizeof n);
  return n;
}

int main(void) {
  for (int i = 0; i < sizeof texts / sizeof *texts; i++) {
    const char *text = texts[i];
    char *end;
    printf("%d:", i);
    READ("%lx", bits(strtod(text, &end))) READ("%a", strtof(text, &end)) READ("%La", strtold(text, &end))
    READ("%ld", strtol(text, &end, 0)) READ("%lld", strtoll(text, &end, 10)) READ("%lu", strtoul(text, &end, 10))
    READ("%llu", strtoull(text, &end, 16)) READ("%ld", strtol(text, &end, 36))
    printf(" %d %ld %g\n", atoi(text), atol(text), atof(text));
  }
  printf("%lx %ld\n", bits(nan("5")), strtol("1", 0, 1));
  exit(0);
}
