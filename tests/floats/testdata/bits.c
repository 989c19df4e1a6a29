// Floats that pass through integers in ways that have a meaning.
#include "check.h"

static uint64_t bits(double x) { return (union { double d; uint64_t u; }){x}.u; }
static double real(uint64_t u) { return (union { uint64_t u; double d; }){u}.d; }
static uint32_t bitsf(float x) { return (union { float f; uint32_t u; }){x}.u; }
static float realf(uint32_t u) { return (union { uint32_t u; float f; }){u}.f; }
#define SIGN (1ULL << 63)
#define FRACTION ((1ULL << 52) - 1)

static double signs(double *x, int n) {
  double flipped = real(bits(x[0]) ^ SIGN), size = real(bits(x[1]) & ~SIGN), negative = real(bits(x[2]) | SIGN);
  double copied = real(bits(x[3]) & ~SIGN | bits(x[4]) & SIGN), product = real(bits(x[5]) ^ bits(x[1]) & SIGN);
  return flipped * size + negative * copied + product * product * product;
}

static double exponents(double *x, int n) {
  uint64_t raw;
  memcpy(&raw, x, sizeof raw);
  double scaled = real(raw + ((uint64_t)n << 52)), halved = real(bits(x[1]) - (1ULL << 52));
  double fraction = real(bits(5 * x[2]) & FRACTION | bits(1.0));
  int exponent = (bits(5 * x[2]) >> 52 & 0x7ff) - 1023;
  return scaled * halved + log(fraction) + exponent * M_LN2 + real(bits(x[3]) & ~FRACTION) * x[3];
}

APART void scale_in_place(unsigned char *x, int n) {
  for (int i = 0; i < n; i++) {
    uint64_t raw;
    memcpy(&raw, x + 8 * i, 8);
    raw = (raw + (2ULL << 52)) ^ SIGN;
    memcpy(x + 8 * i, &raw, 8);
  }
}

static double in_place(double *x, int n) {
  scale_in_place((unsigned char *)x, n);
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += x[i] * x[(i + 1) % n];
  return sum;
}

APART uint64_t mask_if(int condition) { return -(uint64_t)condition; }

static double blends(double *x, int n) {
  double sum = 0;
  for (int i = 0; i + 1 < n; i++) {
    uint64_t mask = mask_if(x[i] > x[i + 1]), a = bits(x[i]), b = bits(x[i + 1]), twice = bits(-2 * x[i]);
    sum += real(a & mask | b & ~mask) * real(twice ^ (a ^ twice) & mask) + real(b & mask) * x[i];
  }
  return sum;
}

// The reduction of a logarithm's argument, and the splitting of a product.
static double reductions(double *x, int n) {
  uint64_t raw = bits(9 * x[0]) + (0x3ff0000000000000 - 0x3fe6a09e00000000);
  double near_one = real((raw & FRACTION) + 0x3fe6a09e00000000), high = real(bits(x[1]) & ~0ULL << 27);
  return log(near_one) + ((int)(raw >> 52) - 1023) * M_LN2 + high * high + (x[1] - high) * (x[1] + high) + real(bits(x[2]) + 1);
}

static double approximations(double *x, int n) {
  float a = x[0], guess = realf(0x5f3759df - (bitsf(a) >> 1));
  return guess * (1.5f - 0.5f * a * guess * guess) + bitsf(x[2]) * 0x1p-23 + realf(0x7ef311c7 - bitsf(x[3]));
}

static double words(double *x, int n) {
  union { double d; struct { uint32_t low, high; } part; } u = {x[0]}, v;
  u.part.high += 3 << 20;
  v.part.low = u.part.low;
  v.part.high = u.part.high ^ 1u << 31;
  return u.d * v.d * x[1];
}

APART uint64_t pack(float low, float high) { return bitsf(low) | (uint64_t)bitsf(high) << 32; }
APART uint64_t rotate(uint64_t pair) { return pair << 32 | pair >> 32; }
APART uint64_t both_low(uint64_t pair) { return pair << 32 | (uint32_t)pair; }

static double pairs(double *x, int n) {
  uint64_t pair = rotate(pack(x[0], x[1] * x[2])), twice = both_low(pair);
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += realf(pair) * realf(pair >> 32) * (i + realf(twice >> 32)) + realf(twice);
  return sum;
}

struct tagged { int tag; float value; };
struct triple { float a; int b; float c; };
struct wide { int a; float b; int c; float d; };
struct mixed { double a; float b; char c; };
APART struct tagged make_tagged(float v) { return (struct tagged){2, v * v}; }
APART struct triple make_triple(struct tagged t, float v) { return (struct triple){t.value * t.tag, t.tag + 1, v}; }
APART struct wide make_wide(struct triple t) { return (struct wide){t.b, t.a * t.c, 5 * t.b, t.c}; }
APART struct mixed make_mixed(struct wide w) { return (struct mixed){w.b * w.a, w.d * w.c, 1}; }

static double records(double *x, int n) {
  struct wide kept[3];
  for (int i = 0; i < 3; i++)
    kept[i] = make_wide(make_triple(make_tagged(x[i]), x[i + 1]));
  struct wide again = make_wide(make_triple(make_tagged(x[1]), x[0]));
  double sum = 0;
  for (int i = 0; i < n; i++) {
    struct mixed m = make_mixed(i % 2 ? again : kept[i % 3]);
    sum += m.a * m.b * m.c / 100 + again.b * again.d;
  }
  return sum;
}

struct value { int is_real; union { long whole; double real; }; };
APART double number(struct value v) { return v.is_real ? v.real : v.whole; }
APART struct value add(struct value a, struct value b) {
  if (a.is_real || b.is_real)
    return (struct value){1, .real = number(a) + number(b)};
  return (struct value){0, .whole = a.whole + b.whole};
}

static double unions(double *x, int n) {
  struct value a = {1, .real = x[0]}, b = {0, .whole = n}, c = {0, .whole = -9};
  return number(add(a, b)) * number(add(b, c)) * number(add(a, (struct value){1, .real = x[1]}));
}

APART void to_wire(unsigned char *wire, double x) {
  uint64_t swapped = __builtin_bswap64(bits(x));
  memcpy(wire, &swapped, 8);
}
APART double from_wire(const unsigned char *wire) {
  uint64_t swapped;
  memcpy(&swapped, wire, 8);
  return real(__builtin_bswap64(swapped));
}

static double swaps(double *x, int n) {
  unsigned char wire[16];
  to_wire(wire, x[0] * x[1]);
  to_wire(wire + 8, x[2]);
  return from_wire(wire) * from_wire(wire) * from_wire(wire + 8);
}

// Keys that order as the floats do.
static double sorted(double *x, int n) {
  uint64_t keys[MOST];
  for (int i = 0; i < n; i++) {
    uint64_t key = bits(x[i]) ^ ((int64_t)bits(x[i]) >> 63 | SIGN);
    int j = i;
    for (; j > 0 && keys[j - 1] > key; j--)
      keys[j] = keys[j - 1];
    keys[j] = key;
  }
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += i * real(keys[i] ^ ((keys[i] >> 63) - 1 | SIGN));
  return sum;
}

static double largest(double *x, int n) {
  uint64_t best = 0;
  for (int i = 0; i < n; i++)
    best = (bits(x[i]) & ~SIGN) > best ? bits(x[i]) & ~SIGN : best;
  return real(best) * x[0];
}

// A hash, a table and a count take nothing from the derivative.
static double harmless(double *x, int n) {
  static const double table[4] = {1, 2, 3, 4};
  struct { double sums[4]; long count; uint64_t hash; } state = {0};
  for (int i = 0; i < n; i++) {
    state.sums[i % 4] += x[i] * table[bits(x[i]) >> 51 & 3];
    state.hash = state.hash * 31 + bits(x[i]);
    state.count += 2;
  }
  return state.hash == 7 ? 0 : state.sums[n % 4] * state.sums[1] / state.count;
}

static double atomics(double *x, int n) {
  _Atomic double product = 1, last = 2;
  _Atomic float single = 0;
  uint64_t sum = 0;
  for (int i = 0; i < n; i++) {
    product *= x[i];
    single = single + 1;
    double before = __c11_atomic_exchange(&last, x[i] * x[i], __ATOMIC_SEQ_CST), stale = 5;
    __c11_atomic_compare_exchange_strong(&last, &stale, x[0], __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    uint64_t old = __atomic_load_n(&sum, __ATOMIC_RELAXED);
    while (!__atomic_compare_exchange_n(&sum, &old, bits(real(old) + before * stale), 1, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED))
      ;
    __atomic_fetch_xor(&sum, SIGN, __ATOMIC_SEQ_CST);
  }
  double most = 0;
  for (int i = 0; i < n; i++)
    __atomic_fetch_max(&most, x[i], __ATOMIC_SEQ_CST);
  return product * single + real(sum) * most;
}

// Adding and taking away a large number rounds.
static double rounding(double *x, int n) {
  double shifted = 7 * x[0] + 0x1.8p52, whole = shifted - 0x1.8p52, other = (7 * x[2] + 0x1p52) - 0x1p52;
  return (7 * x[0] - whole) * real(bits(shifted) + 1023 << 52) + other * x[2] + (int)bits(shifted) * x[1];
}

int main(void) {
  CHECK(signs, 6);
  CHECK(exponents, 4);
  CHECK(in_place, 11);
  CHECK(blends, 9);
  CHECK(reductions, 3);
  CHECK_SINGLE(approximations, 4);
  CHECK(words, 2);
  CHECK_SINGLE(pairs, 3);
  CHECK_SINGLE(records, 4);
  CHECK(unions, 2);
  CHECK(swaps, 3);
  CHECK(sorted, 7);
  CHECK(largest, 7);
  CHECK(harmless, 7);
  CHECK(atomics, 4);
  CHECK(rounding, 3);
  return finish();
}
