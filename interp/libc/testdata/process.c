// Weak symbols, the order of what runs at exit, and results that C leaves to the library.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern void hook(void) __attribute__((weak));
extern int setting __attribute__((weak));
extern int abs(int) __attribute__((weak));
void (*volatile table[])(void) = {hook};
const char *volatile word = "abd";

static void first(void) { puts("registered first"); }
static void second(void) { puts("registered second"); }
__attribute__((constructor)) static void start(void) { atexit(first); }
__attribute__((destructor(200))) static void late(void) { puts("priority 200"); }
__attribute__((destructor(300))) static void early(void) { puts("priority 300"); }

int main(void) {
  atexit(second);
  printf("%d\n", fprintf(stderr, "not on %s", "stdout"));
  printf("%d %d %d %d\n", hook != 0, &setting != 0, abs != 0, table[0] != 0);
  printf("%d %d %d\n", strcmp(word, "abz"), strncmp(word, "ab", 3), memcmp(word, "aab", 3) > 0);
  void *volatile p = malloc(4), *q;
  p = realloc(p, 0);
  printf("%d %d\n", p == 0, posix_memalign(&q, 24, 8));
  return 0;
}
