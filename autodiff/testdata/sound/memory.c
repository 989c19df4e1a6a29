// Active values go through memory that no argument with a shadow leads to, and addresses through integers.
#include "differences.h"
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>

#define NOINLINE static __attribute__((noinline))
#define EACH for (int i = 0; i < n; i++)

// Squares x into some memory, and reads it from there.
NOINLINE double through(double *to, const double *from, const double *x, int n) {
  double sum = 0;
  EACH to[i] = x[i] * x[0];
  EACH sum += from[n - 1 - i] * x[i];
  return sum;
}

double *workspace, *overlap, array[N], *into_array = array;
_Thread_local double *own;

static double behind_globals(double *x, int n) {
  return through(workspace + 1, overlap, x, n) + through(into_array, array, x, n) + through(own, own, x, n);
}

static double *grown;

static double in_a_growing_global(double *x, int n) {
  static int capacity;
  grown = realloc(grown, (capacity += n) * sizeof *grown);
  return through(grown, grown, x, n);
}

struct node {
  struct node *next;
  double value;
  int weight;
};

static _Alignas(16) char arena[1024];
static size_t used;

NOINLINE void *bump(size_t size) { return arena + (used += size) - size; }

static double in_an_arena(double *x, int n) {
  struct node *head = 0;
  used = 0;
  EACH {
    struct node *node = bump(sizeof *node);
    *node = (struct node){head, x[i] * x[1], i};
    head = node;
  }
  double sum = 0;
  for (; head; head = head->next)
    sum = sum / 2 + head->value * head->weight;
  used = 0;
  double *again = bump(n * sizeof *again);
  return sum * through(again, again, x, n);
}

static void *(*volatile allocate)(size_t) = malloc;

static double from_allocators(double *x, int n) {
  char *raw = allocate(n * sizeof *x + 64);
  double *aligned = (double *)(((uintptr_t)raw + 63) & ~(uintptr_t)63), *placed;
  double *mapped = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (posix_memalign((void **)&placed, 64, n * sizeof *x))
    abort();
  double sum = through(aligned, aligned, x, n) * through(mapped, mapped, x, n) + through(placed, placed, x, n);
  free(raw), free(placed), munmap(mapped, 4096);
  return sum;
}

static double by_tagged_addresses(double *x, int n) {
  volatile uintptr_t tagged[N];
  double sum = 0;
  EACH tagged[i] = (uintptr_t)(x + i) | i % 4;
  EACH sum += *(double *)(tagged[i] & ~7) * (tagged[i] & 3) * x[0];
  return sum;
}

static double in_a_xor_list(double *x, int n) {
  struct link {
    uintptr_t both;
    double value;
  } list[N], *before = 0, *at = list;
  EACH list[i] = (struct link){(uintptr_t)(i ? list + i - 1 : 0) ^ (uintptr_t)(i < n - 1 ? list + i + 1 : 0), x[i] * x[1]};
  double sum = 0;
  while (at) {
    struct link *next = (struct link *)(at->both ^ (uintptr_t)before);
    sum = sum / 2 + at->value;
    before = at, at = next;
  }
  return sum;
}

static double by_a_distance(double *x, int n) {
  double squares[N], sum = 0;
  EACH squares[i] = x[i] * x[i];
  volatile intptr_t distance = (intptr_t)squares - (intptr_t)x;
  EACH sum += *(double *)((intptr_t)(x + i) + distance) * x[0];
  return sum;
}

static double after_a_search(double *x, int n) {
  struct {
    char tag[8];
    double value;
  } record = {"a", x[0] * x[1]};
  return *(double *)((char *)memchr(&record, 'a', n - 5) + 8) * x[2];
}

static int by_target(const void *a, const void *b) {
  double u = **(double *const *)a, v = **(double *const *)b;
  return (u > v) - (u < v);
}

static double by_sorted_pointers(double *x, int n) {
  double *order[N], sum = 0;
  EACH order[i] = x + i;
  qsort(order, n, sizeof *order, by_target);
  EACH sum += i * *order[i] * **(double **)bsearch(&x, order, n, sizeof *order, by_target);
  return sum;
}

static double by_exchanged_pointers(double *x, int n) {
  _Atomic(double *) last = x;
  double sum = 0;
  EACH sum += *atomic_exchange(&last, x + i) * x[0];
  return sum;
}

// A vectorizer moves both fields of these records as one type, which is that of the first.
#define RECORDS(name, fields)                                                                                   \
  struct name fields;                                                                                           \
  NOINLINE void square_##name(struct name *restrict to, struct name *restrict from, int n) {                    \
    EACH to[i].at = from[i].at, to[i].value = from[i].value * from[i].value;                                    \
  }                                                                                                             \
  static double in_##name(double *x, int n) {                                                                   \
    struct name records[N], squares[N];                                                                         \
    double sum = 0;                                                                                             \
    EACH records[i] = (struct name){.at = x + i, .value = x[i] * x[0]};                                         \
    square_##name(squares, records, n);                                                                         \
    EACH sum += *squares[i].at * squares[i].value;                                                              \
    return sum;                                                                                                 \
  }

RECORDS(pointer_first, { double *at; double value; })
RECORDS(float_first, { double value; double *at; })

static double scale(double v, void *by) { return v * *(double *)by; }
static double bend(double v, void *unused) { return sin(v); }

static struct {
  double (*call)(double, void *);
  void *environment;
} closures[] = {{scale}, {bend}};

static double in_closures(double *x, int n) {
  double v = x[0];
  EACH {
    closures[0].environment = x + i;
    v = closures[i % 2].call(v, closures[i % 2].environment) + x[i];
  }
  return v;
}

static double past_a_jump_in_assembly(double *x, int n) {
  double v = x[0] * x[1];
  asm goto("" : : "r"(n) : : skipped);
  v = sin(v);
skipped:
  return v * x[2];
}

int main(void) {
  workspace = calloc(size + 1, sizeof *workspace), overlap = workspace + 1, own = calloc(size, sizeof *own);
  for (int round = 0; round < size - N + 2; round++) {
    CHECK(behind_globals);
    CHECK(in_a_growing_global);
    CHECK(in_an_arena);
    CHECK(from_allocators);
    CHECK(by_tagged_addresses);
    CHECK(in_a_xor_list);
    CHECK(by_a_distance);
    CHECK(after_a_search);
    CHECK(by_sorted_pointers);
    CHECK(by_exchanged_pointers);
    CHECK(in_pointer_first);
    CHECK(in_float_first);
    CHECK(in_closures);
    CHECK(past_a_jump_in_assembly);
  }
  free(workspace), free(own), free(grown);
  puts("done");
}
