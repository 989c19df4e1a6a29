// Two threads run derivatives that share globals.
#include "differences.h"
#include <pthread.h>

double *weights, *workspace, scratch[N];
long calls;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local double own[N];

__attribute__((noinline)) static double dot(const double *a, const double *b, int n) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

static double shares(double *x, int n) {
  pthread_mutex_lock(&lock);
  calls++;
  for (int i = 0; i < n; i++)
    workspace[i] = x[i] * weights[i], scratch[i] = sin(x[i]), own[i] = x[0] * x[i];
  double sum = dot(workspace, scratch, n);
  pthread_mutex_unlock(&lock);
  return sum * dot(weights, own, n);
}

static void *work(void *unused) {
  CHECK(shares);
  return 0;
}

int main(void) {
  weights = malloc(size * sizeof *weights), workspace = malloc(size * sizeof *workspace);
  start(weights);
  pthread_t other;
  pthread_create(&other, 0, work, 0);
  work(0);
  pthread_join(other, 0);
  free(weights), free(workspace);
  puts("done");
}
