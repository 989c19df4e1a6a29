// Each of these functions has a derivative that cannot be followed, and must be refused.
#include <stdint.h>
#include <string.h>

#define APART __attribute__((noinline))
static uint64_t bits(double x) { return (union { double d; uint64_t u; }){x}.u; }
static double real(uint64_t u) { return (union { uint64_t u; double d; }){u}.d; }

double divided(double *x, int n) { return real(bits(x[0] * x[1]) / 3 + 0x2a9f789300000000); }
double loaded_and_divided(double *x, int n) {
  uint64_t raw;
  memcpy(&raw, x, 8);
  return real(raw / 3 + 0x2a9f789300000000);
}
double shifted_at_run_time(double *x, int n) { return real(bits(x[0] * x[1]) >> n << n); }
double coarse(double *x, int n) { return real(bits(x[0] * x[1]) >> 48 << 48); }
double fraction_as_number(double *x, int n) { return bits(x[0] * x[1]) & 0xfffffffffffff; }
double quick_exponential(double *x, int n) { return real((uint64_t)(int)(1512775 * x[0] + 1072632447) << 32); }

APART void encode(uint64_t *to, double x) { *to = bits(x) * 0x9e3779b97f4a7c15; }
APART double decode(const uint64_t *from) { return real(*from * 0xf1de83e19937733d); }
double through_memory(double *x, int n) {
  uint64_t code;
  encode(&code, x[0]);
  return decode(&code);
}

APART void split(unsigned char *to, double x) {
  for (int i = 0; i < 8; i++)
    to[i] = bits(x) >> 8 * i ^ 0x5a;
}
APART double join(const unsigned char *from) {
  uint64_t raw = 0;
  for (int i = 0; i < 8; i++)
    raw |= (uint64_t)(from[i] ^ 0x5a) << 8 * i;
  return real(raw);
}
double through_bytes(double *x, int n) {
  unsigned char bytes[8];
  split(bytes, x[0]);
  return join(bytes);
}

double left_swapped(double *x, int n) {
  uint64_t swapped = __builtin_bswap64(bits(x[0] * x[1]));
  memcpy(x + 2, &swapped, 8);
  return 0;
}

APART void *disguise(double x) { return (void *)bits(x); }
APART double reveal(void *p) { return real((uint64_t)p); }
double through_a_pointer(double *x, int n) { return reveal(disguise(x[0] * x[1])); }

struct tagged { int tag; float value; };
float outside_takes(struct tagged);
struct tagged outside_gives(double);
double packed_argument(double *x, int n) { return outside_takes((struct tagged){n, x[0]}); }
double packed_result(double *x, int n) { return outside_gives(x[0]).value; }

double added_atomically(double *x, int n) {
  double sum = x[0];
  __atomic_fetch_add((uint64_t *)&sum, bits(x[1]), __ATOMIC_SEQ_CST);
  return sum;
}

typedef float floats __attribute__((vector_size(16), may_alias, aligned(8)));
struct view { double *data; float scale[2]; };
APART void copy_view(struct view *to, struct view *from) { *(volatile floats *)to = *(volatile floats *)from; }
double address_in_floats(double *x, int n) {
  double square = x[0] * x[0];
  struct view first = {&square, {1, 2}}, second;
  copy_view(&second, &first);
  return second.data[0] * x[1];
}

#define JOIN(a, b) a##b
#define ENTRY(mode) JOIN(__enzyme_, mode)
double ENTRY(MODE)(void *, ...);

void requests(double *x, double *dx, int n) {
#define ASK(f) ENTRY(MODE)(f, x, dx, n)
  ASK(divided), ASK(loaded_and_divided), ASK(shifted_at_run_time), ASK(coarse), ASK(fraction_as_number), ASK(quick_exponential);
  ASK(through_memory), ASK(through_bytes), ASK(left_swapped), ASK(through_a_pointer), ASK(packed_argument), ASK(packed_result);
  ASK(added_atomically), ASK(address_in_floats);
}
