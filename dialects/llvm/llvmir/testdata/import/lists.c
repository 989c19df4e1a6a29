// Recursive types, globals of every shape, loops, varargs and atomics.
typedef __builtin_va_list va_list;
int printf(const char *, ...);
void *malloc(unsigned long);

enum color { red, green = 5 };
struct tree;
struct node { struct node *next; struct tree *owner; int key : 7; double weight[2]; };
struct tree { struct node *first; enum color color; int (*compare)(struct node *, struct node *); };

static const short primes[2][3] = {{2, 3, 5}, {7, 11, 13}};
struct node sentinel = {&sentinel, 0, -3, {1.5, -0.25}};
const char *names[] = {"red", "green" + 2};
_Thread_local long double total = 2.5L;
int zeros[100];
_Atomic int counter;
extern int tally __attribute__((alias("zeros")));

__attribute__((constructor)) static void start(void) { counter = printf("start\n"); }

static inline int square(int x) { return x * x; }

static inline void scale(float *restrict out, const float *restrict in, int n) {
#pragma clang loop unroll_count(2)
  for (int i = 0; i < n; i++) out[i] = in[i] * 2 + 1;
}

void scale_twice(float *a, float *b, int n) { scale(a, b, n); scale(b, a, n); }

int sum(int n, ...) {
  va_list args;
  __builtin_va_start(args, n);
  int result = 0, scratch[n];
  while (n--) result += scratch[n] = square(__builtin_va_arg(args, int));
  __builtin_va_end(args);
  return result + primes[n & 1][result % 3] + scratch[1];
}

struct node *push(struct tree *t, struct node copy) {
  struct node *n = malloc(sizeof *n);
  if (__builtin_expect(!n, 0)) goto fail;
  *n = copy;
  switch (t->color) {
  case red: total += 1; break;
  case green: __atomic_fetch_add(&zeros[3], 1, __ATOMIC_ACQ_REL); break;
  default: n->key = t->compare(n, t->first);
  }
  int expected = 1, product;
  __c11_atomic_compare_exchange_weak(&counter, &expected, 2, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
  __atomic_signal_fence(__ATOMIC_RELEASE);
  if (__builtin_mul_overflow(expected, n->key, &product)) __builtin_trap();
  __asm__ volatile("" : "+r"(product), "=m"(zeros[1]));
  return t->first = n;
fail:
  return &sentinel;
}

int dispatch(const unsigned char *code) {
  static void *const labels[] = {&&add, &&stop};
  int acc = 0;
  goto *labels[*code++];
add:
  acc += __builtin_clz(*code);
  goto *labels[*code++];
stop:
  return acc;
}
