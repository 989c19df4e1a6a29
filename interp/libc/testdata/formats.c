// Every conversion of printf with every set of flags, and the functions like it.
#define _GNU_SOURCE
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define EACH(x, type, ...) for (type x##s[] = {__VA_ARGS__}, *x = x##s; x < x##s + sizeof x##s / sizeof *x##s; x++)
typedef const char *text;

static const char *spec(const char *start, const char *end) {
  static char format[40];
  snprintf(format, sizeof format, "[%%%s%s]", start, end);
  return format;
}

static void convert(const char *start) {
  printf("%s:", start);
  EACH(end, text, "d", "hhi", "hu", "o", "x", "X", "b", "B") EACH(n, int, 0, 7, -200, INT_MIN) printf(spec(start, *end), *n);
  EACH(end, text, "ld", "lli", "ju", "zx", "to", "qd", "Ld") printf(spec(start, *end), LONG_MIN + 5);
  EACH(p, long, 0, 0xabc) printf(spec(start, "p"), (void *)*p);
  printf(spec(start, "c"), 'a');
  printf(spec(start, "s"), "some text");
  printf(spec(start, "lc"), L'b');
  printf(spec(start, "ls"), L"wide text");
  printf(spec(start, "S"), L"wide");
  printf(spec(start, "%"));
  EACH(end, text, "f", "E", "g", "lG", "a", "A")
    EACH(x, double, 0, -0.0, 1, 1.5, 2.5, -0.1, 0x1.ff8p9, 1e-5, 123456789, 5e-324, 0x1.8p-1023, -INFINITY, NAN)
      printf(spec(start, *end), *x);
  EACH(end, text, "Lf", "Le", "Lg", "La")
    EACH(x, long double, 0, 1, 2.5, -0.1L, 15.9L, 1e30L, 0x1p-1100L, INFINITY) printf(spec(start, *end), *x);
  puts("");
}

static void through_lists(const char *format, ...) {
  va_list list;
  char small[9], large[200], *made;
  va_start(list, format), printf("%d\n", vprintf(format, list)), va_end(list);
  va_start(list, format), printf("%d\n", vfprintf(stdout, format, list)), va_end(list);
  va_start(list, format), printf("%d %s\n", vsnprintf(small, sizeof small, format, list), small), va_end(list);
  va_start(list, format), vsprintf(large, format, list), puts(large), va_end(list);
  va_start(list, format), vasprintf(&made, format, list), puts(made), free(made), va_end(list);
}

int main(void) {
  EACH(flags, text, "", "-", "+", " ", "#", "0", "#0+", "-0 ", "'") EACH(size, text, "", "14", ".", "9.1", ".4", "30.20") {
    char start[20];
    sprintf(start, "%s%s", *flags, *size);
    convert(start);
  }
  printf("%f %Lg %La %La %.3La\n", DBL_MAX, LDBL_MAX, LDBL_MAX, LDBL_MIN / 8, LDBL_MAX);
  printf("[%*d|%-*d|%.*f|%*.*s]\n", 4, 1, -4, 2, -1, 0.5, 6, 2, "abc");
  printf("[%2$s %1$*3$.*4$f %2$s]\n", 1.25, "b", 8, 3);
  through_lists("%d %Lg %s %g %ld %Lg|", -1, 2.5L, "three", 4.5, 5L << 40, 6.5L);
  through_lists("%3$s %2$g %1$d|", 1, 2.5, "three");

  int count;
  signed char counts[2] = {0, 9};
  printf("abc%nde%hhn\n", &count, counts);
  printf("%d %d %d %d\n", count, counts[0], counts[1], snprintf(NULL, 0, "%d", 12345));
  errno = 0;
  count = printf("before %ls after", L"\x20ac");
  printf(" %d %d\n", count, errno);

  char *made;
  printf("%d\n", asprintf(&made, "%c%d", 'x', 1));
  fputs(made, stdout), free(made);
  fprintf(stdout, "%d", fputc(0x141, stdout));
  putc('\n', stdout);
  printf("%zu\n", fwrite("abcdef", 2, 2, stdout));
  fflush(stdout);
  exit(0);
}
