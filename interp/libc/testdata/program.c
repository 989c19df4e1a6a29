// What this prints when it is compiled, it must print when it is interpreted.
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPAQUE __attribute__((noinline))

struct big { long a[3]; double d; };
struct node { struct node *next; const char *name; } ring[2] = {{ring + 1, "one"}, {ring, "two"}};
volatile double x = 0.7;
volatile int n = 37;
int started;

__attribute__((constructor)) static void start(void) { started = n; }

OPAQUE static long change(struct big b) { return b.a[n % 3] += 5; }

OPAQUE static double total(int count, ...) {
  va_list list, again;
  va_start(list, count);
  va_copy(again, list);
  double sum = va_arg(again, int);
  for (; count > 0; count--) {
    sum += va_arg(list, int);
    sum += va_arg(list, double);
  }
  sum += va_arg(list, struct big).d;
  va_end(list);
  return sum;
}

OPAQUE static int jump(int i) {
  static void *labels[] = {&&even, &&odd};
  goto *labels[i % 2];
even:
  return puts("even");
odd:
  return puts("odd");
}

static int descending(const void *p, const void *q) { return *(const int *)q - *(const int *)p; }

OPAQUE static void formats(void) {
  printf("[%d|%5d|%-5d|%05d|%+d|% d|%.3d|%.0d|%*d]\n", -n, n, n, -n, n, n, n, 0, -4, n);
  printf("[%u|%lu|%hhd|%hx|%#x|%#X|%#o|%lld|%zu]\n", -n, -1L, 200, -n, n, 255, n, -9223372036854775807LL - 1, sizeof ring);
  printf("[%c|%3c|%s|%6s|%-6s|%.2s|%%|%p]\n", 'a', 'b', "text", "text", "text", "text", (void *)0);
  double values[] = {0, -0.0, x, 1e-5, 123456789, 100000, 0.0001234, 999999.5, INFINITY};
  for (int i = 0; i < 9; i++) {
    double v = values[i];
    printf("[%f|%.0f|%10.3f|%+e|%.1E|%g|%.3g|%#.0f|%08.2f|%a]\n", v, v, v, v, v, v, v, v, v, v);
  }
}

OPAQUE static void strings(char *text) {
  char small[6], *copy = strdup(text), joined[40] = "<";
  int length = snprintf(small, sizeof small, "%s!", copy);
  printf("%d %s %zu %zu\n", length, small, strlen(text), strnlen(text, 4));
  printf("%s %s %s %d\n", strchr(text, 'l'), strrchr(text, 'l'), strstr(text, "wo"), !memchr(text, 'z', 5));
  printf("%d %d %d\n", strcmp(text, small) > 0, strncmp(text, small, 5), memcmp(small, text, 6) < 0);
  strncat(strcat(joined, small), text, 2);
  memmove(joined + 1, joined, 9);
  puts(joined);
  strncpy(joined, small + 3, 5);
  printf("%s %d %zu %zu\n", joined, joined[4], strspn(text, "hel"), strcspn(text, ", "));
  free(copy);
}

int main(void) {
  formats();
  jump(n);
  jump(n + 1);
  strings("hello, world");

  struct big b = {{1, 2, 3}, 0.5};
  long changed = change(b);
  printf("%d %s %ld %ld %g\n", started, ring[1].next->name, changed, b.a[1], total(2, 1, 2.5, 3, 4.5, b));

  int *numbers = calloc(4, sizeof *numbers), sum = 0, most = 0, count = n;
  numbers = realloc(numbers, count * sizeof *numbers);
  for (int i = 4; i < count; i++) numbers[i] = i * i % 31 - 9;
  for (int i = 0; i < count; i++) sum += abs(numbers[i]), most = numbers[i] > most ? numbers[i] : most;
  qsort(numbers, count, sizeof *numbers, descending);
  printf("%d %d %d %d\n", sum, most, numbers[3], numbers[count - 1]);
  free(numbers);

  unsigned product, bits = n * 0x01020304u;
  int overflow = __builtin_mul_overflow(bits, bits, &product), expected = 37;
  printf("%d %x %x %x %d %d\n", overflow, product, __builtin_bswap32(bits), bits << n % 32 | bits >> (32 - n % 32), __builtin_clz(bits), __builtin_popcount(bits));
  int swapped = __atomic_compare_exchange_n(&started, &expected, 1, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  int old = __atomic_fetch_nand(&started, 3, __ATOMIC_SEQ_CST);
  printf("%d %d %d %lu\n", swapped, old, started, (unsigned long)((unsigned __int128)-1L * bits / 7 >> 40));

  int exponent;
  double whole, fraction = frexp(x * 100, &exponent), rest = modf(x * 10.5, &whole);
  printf("%.12g %.12g %.12g %.12g %.12g %.5g\n", sin(x), pow(x, 2.5), atan2(x, 2), tgamma(x), erf(x), expf(x));
  printf("%.12g %d %.12g %g %ld %g %g %d\n", fraction, exponent, rest, whole, lround(x * 5), ldexp(x, 3), fmax(x, NAN), isinf(1 / (x - x)) != 0);
  printf("%.17g\n", (double)((long double)x / 3));
  exit(0);
}
