// Intrinsics of x86, of as many kinds as the flags allow, and loops that the vectoriser gives masks.
#include "check.h"
#include <immintrin.h>

// Each lane gets its own weight, so that a derivative in the wrong lane shows.
#define WEIGH(v)                                       \
  do {                                                 \
    __typeof__(v) lanes = v;                           \
    for (int i = 0; i < sizeof lanes / sizeof lanes[0]; i++) \
      sum += lanes[i] * sin(++weight);                 \
  } while (0)
#define START double sum = 0, weight = 0

static double sse2(double *x, int n) {
  START;
  __m128d a = _mm_loadu_pd(x), b = _mm_loadu_pd(x + 2), less = _mm_cmplt_pd(a, b), sign = _mm_set1_pd(-0.0);
  WEIGH(_mm_max_pd(a, -b) * _mm_min_pd(a, b));
  WEIGH(_mm_max_sd(a, b) * _mm_min_sd(b, a));
  WEIGH(_mm_or_pd(_mm_and_pd(less, a), _mm_andnot_pd(less, a * b)));
  WEIGH(_mm_andnot_pd(sign, a) * _mm_xor_pd(b, _mm_and_pd(a, sign)) * _mm_xor_pd(a, _mm_set_pd(-0.0, 0)));
  WEIGH(_mm_sqrt_sd(a, b * b + 1) * _mm_movemask_pd(a));
  WEIGH(_mm_castsi128_pd(_mm_shuffle_epi32(_mm_castpd_si128(a), 0x44)) * _mm_castsi128_pd(_mm_srli_si128(_mm_castpd_si128(b), 8)));
  WEIGH(_mm_castps_pd(_mm_movehl_ps(_mm_castpd_ps(a), _mm_castpd_ps(b))) * a);
  WEIGH(a * _mm_castsi128_pd(_mm_slli_epi64(_mm_add_epi64(_mm_cvtpd_epi32(b), _mm_set1_epi64x(1023)), 52)));
  return sum;
}

APART void pairs_of_floats(float *to, const float *from) {
  __m128d pair = _mm_loadu_pd((const double *)from);
  _mm_storeu_pd((double *)to, _mm_unpacklo_pd(pair, pair));
}

static double singles(double *x, int n) {
  START;
  __m128 a = _mm_movelh_ps(_mm_cvtpd_ps(_mm_loadu_pd(x)), _mm_cvtpd_ps(_mm_loadu_pd(x + 2))), b = _mm_cvtsd_ss(a * a, _mm_load_sd(x + 4));
  __m128 r = _mm_rcp_ps(a), s = _mm_rsqrt_ps(a * a + 1), t = _mm_rcp_ss(a);
  WEIGH(r * (2 - a * r) * s * (1.5f - 0.5f * (a * a + 1) * s * s));
  WEIGH(_mm_move_ss(t, t * (2 - a * t)) * _mm_max_ps(a, b));
  WEIGH(_mm_castpd_ps(_mm_unpackhi_pd(_mm_castps_pd(a), _mm_castps_pd(a))) * b);
  float from[4], to[4];
  _mm_storeu_ps(from, a * b);
  pairs_of_floats(to, from);
  WEIGH(_mm_loadu_ps(to) * from[1]);
  return sum;
}

APART void choose(double *restrict y, const double *restrict x, const int *restrict at, int n) {
  for (int i = 0; i < n; i++)
    if (at[i] % 3)
      y[i] = x[i] * x[at[i]];
}

static double loops(double *x, int n) {
  double y[MOST] = {0}, sum = 0;
  int at[MOST];
  for (int i = 0; i < n; i++)
    at[i] = i * i % n;
  choose(y, x, at, n);
  for (int i = 0; i < n; i++)
    sum += y[i] * (i + 1);
  return sum;
}

#ifdef __AVX2__
static double avx2(double *x, int n) {
  START;
  __m256d a = _mm256_loadu_pd(x), b = _mm256_loadu_pd(x + 4);
  __m256i some = _mm256_set_epi64x(-1, n - 9, 0, -n);
  __m128d c = _mm_loadu_pd(x + 8), d = _mm_castsi128_pd(_mm_lddqu_si128((void *)(x + 1)));
  WEIGH(_mm256_hadd_pd(a, b) * _mm256_hsub_pd(b, a) * _mm256_addsub_pd(a, b));
  WEIGH(_mm256_fmaddsub_pd(a, b, a) * _mm256_fmsubadd_pd(b, b, a) + _mm256_fnmadd_pd(a, a, b));
  WEIGH(_mm256_blendv_pd(a, b, a) * _mm256_round_pd(7 * b, 1) * _mm256_max_pd(a, b));
  WEIGH(_mm_dp_pd(c, d, 0x31) + _mm_dp_pd(c, c, 0x23) + _mm_round_sd(c, d, 2));
  WEIGH(_mm256_permutevar_pd(a, _mm256_set_epi64x(n, n, 0, n)) * b);
  WEIGH(_mm256_castsi256_pd(_mm256_blendv_epi8(_mm256_castpd_si256(a), _mm256_castpd_si256(b), some)) * a);
  WEIGH(_mm256_maskload_pd(x + 3, some) * _mm256_i32gather_pd(x, _mm_set_epi32(n - 1, 2, 2, n - 3), 8));
  WEIGH(_mm256_mask_i64gather_pd(a, x, _mm256_set_epi64x(8, 1 << 30, -1 << 30, 8 * (n - 1)), _mm256_castsi256_pd(some), 1));
  _mm256_maskstore_pd(x, some, a * b);
  WEIGH(_mm256_loadu_pd(x));
  return sum;
}

static double avx2_singles(double *x, int n) {
  START;
  __m128 low = _mm256_cvtpd_ps(_mm256_loadu_pd(x)), high = _mm256_cvtpd_ps(_mm256_loadu_pd(x + 4));
  __m256 a = _mm256_set_m128(high, low), b = _mm256_permutevar8x32_ps(a, _mm256_set_epi32(n, 1, 1, 3, n - 1, 5, 2, 6));
  WEIGH(_mm256_hadd_ps(a, b) * _mm256_dp_ps(a, b, 0xb6));
  WEIGH(_mm_insert_ps(low, high, 0x94) * low);
  return sum;
}
#endif

#ifdef __AVX512DQ__
static double avx512(double *x, int n) {
  START;
  __m512d a = _mm512_loadu_pd(x), b = _mm512_loadu_pd(x + 8), r = _mm512_rcp14_pd(a);
  __mmask8 some = _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ);
  __m512i order = _mm512_set_epi64(n - 1, 3, 9, 0, 0, 12, n - 9, 5);
  for (int i = 0; i < 2; i++)
    r *= 2 - a * r;
  WEIGH(r * _mm512_mask_max_pd(a * a, some, a, b));
  WEIGH(_mm512_mask_scalef_pd(b, some, a, 3 * b) * _mm512_getmant_pd(a, 0, 0) * _mm512_getexp_pd(b));
  WEIGH(_mm512_range_pd(a, b, 7) * _mm512_reduce_pd(a, 0x11) + _mm512_roundscale_pd(a, 0x21) * b);
  WEIGH(_mm512_fmaddsub_pd(a, b, a) * _mm512_div_round_pd(a, b, 8));
  WEIGH(_mm512_permutex2var_pd(a, order, b) * _mm512_permutexvar_pd(order, b));
  WEIGH(_mm512_mask_compress_pd(b, some, a) * _mm512_maskz_expand_pd(some, b) + _mm512_maskz_expandloadu_pd(some, x + 2));
  __m512i blend = _mm512_ternarylogic_epi64(_mm512_movm_epi64(some), _mm512_castpd_si512(a), _mm512_castpd_si512(b), 0xca);
  WEIGH(_mm512_castsi512_pd(blend) * _mm512_i64gather_pd(order, x, 8));
  WEIGH(_mm_mask_max_sd(_mm_loadu_pd(x), some >> 1, _mm_loadu_pd(x + 2), _mm_loadu_pd(x + 4)));
  _mm512_i64scatter_pd(x, order, a * b, 8);
  _mm512_mask_compressstoreu_pd(x + 6, some, a * a);
  WEIGH(_mm512_mask_loadu_pd(b, some, x) * _mm512_loadu_pd(x + 8));
  return sum * _mm512_reduce_max_pd(a) + _mm512_reduce_add_pd(a * b);
}
#endif

static double assembly(double *x, int n) {
  START;
  __m128d a = _mm_loadu_pd(x), b = _mm_loadu_pd(x + 2), rounded = 9 * a + 0x1p52;
  double plain = x[0] * x[1];
  __asm__("" : "+g,x"(rounded));
  __asm__("" : "+x"(plain), "+r"(n));
  __asm__ volatile("# a comment" : : "r"(x) : "memory");
  __asm__("maxpd %1, %0" : "+x"(b) : "x"(a));
  WEIGH((rounded - 0x1p52) * b * plain);
  return sum;
}

// A struct is loaded as one vector of floats, though it holds a pointer.
struct view { float scale, unused; double *data; };
__attribute__((noinline)) double first_of(struct view *view) {
  __m128 whole = _mm_loadu_ps(&view->scale);
  return _mm_mul_ps(whole, _mm_shuffle_ps(whole, whole, 0))[0] * *(double *)((__m128i)whole)[1];
}
static double view(double *x, int n) { return first_of(&(struct view){2, 0, x + 1}) * x[0]; }

int main(void) {
  CHECK(view, 2);
  CHECK(sse2, 4);
  CHECK_SINGLE(singles, 5);
  CHECK(loops, 43);
  CHECK(assembly, 4);
#ifdef __AVX2__
  CHECK(avx2, 10);
  CHECK_SINGLE(avx2_singles, 8);
#endif
#ifdef __AVX512DQ__
  CHECK(avx512, 16);
#endif
  return finish();
}
