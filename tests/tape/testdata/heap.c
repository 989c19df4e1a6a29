// Counts the bytes that a program holds, for a program that is linked with --wrap for these three functions.
#include <malloc.h>

void *__real_malloc(size_t), *__real_calloc(size_t, size_t), __real_free(void *);

static _Atomic long held, most;

static void *count(void *block) {
  held += malloc_usable_size(block);
  most = held > most ? held : most;
  return block;
}

void *__wrap_malloc(size_t size) { return count(__real_malloc(size)); }
void *__wrap_calloc(size_t n, size_t size) { return count(__real_calloc(n, size)); }

void __wrap_free(void *block) {
  held -= malloc_usable_size(block);
  __real_free(block);
}

long heap_held(void) { return held; }

// Returns the most that was held since the last call.
long heap_peak(void) {
  long peak = most;
  most = held;
  return peak;
}
