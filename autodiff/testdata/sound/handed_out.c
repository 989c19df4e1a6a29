// The shadows of globals whose addresses the caller gets.
#include "differences.h"

double *__enzyme_fwddiff_pointer(void *, ...);
struct sweep { void *tape; double *result, *shadow; } __enzyme_augmentfwd(void *, ...);
double __enzyme_reverse(void *, ...);

static void expect(const char *name, double got, double want) {
  if (got != want)
    printf("%s: the derivative is %g, but should be %g\n", name, got, want);
}

static double returned[4], stored[4];

static double *returns(double x) {
  returned[size - N] = x * x;
  return returned;
}

double untouched[] = {5};

static double *chooses(double *x) { return size == N ? untouched : x; }

struct job { double *work, x; };

static double borrows(struct job *job) {
  if (!job->work)
    job->work = stored;
  job->work[size - N] = job->x * job->x;
  return job->work[0] * job->x;
}

int main(void) {
  expect("forward", __enzyme_fwddiff_pointer((void *)returns, 3.0, 1.0)[0], 6);
  expect("inactive", __enzyme_fwddiff_pointer((void *)chooses, &(double){1}, &(double){1})[0], 0);

  struct sweep first = __enzyme_augmentfwd((void *)returns, 3.0);
  first.shadow[0] = 1;
  expect("split", __enzyme_reverse((void *)returns, 3.0, first.tape), 6);

  struct job job = {0, 2}, shadow = {0};
  for (int round = 1; round <= 2; round++) {
    __enzyme_autodiff((void *)borrows, &job, &shadow);
    expect("stored", shadow.x, 12 * round);
  }
  puts("done");
}
