// the call of @rand may not do the same when it runs again
double f(double *x, int n) {
  for (int i = 0; i < n; i++) {
    __enzyme_checkpoint(0);
    x[0] *= x[1] + rand() % 2;
  }
  return x[0];
}
// -----
// the call of @malloc makes memory that outlives an iteration
struct link { double value; struct link *next; };
double f(double *x, int n) {
  struct link *list = NULL;
  for (int i = 0; i < n; i++) {
    __enzyme_checkpoint(0);
    struct link *head = malloc(sizeof *head);
    head->value = x[i] * x[0], head->next = list, list = head;
  }
  double total = 1;
  for (; list; list = list->next)
    total *= list->value;
  return total;
}
// -----
// uses memory that may be freed before the reverse sweep
double f(double *x, int n) {
  for (int i = 0; i < n; i++) {
    __enzyme_checkpoint(0);
    x[i % 2] *= x[i % 3];
  }
  double last = x[0];
  free(x);
  return last;
}
// -----
// as a loop around it is
double f(double *x, int n) {
  for (int i = 0; i < n; i++) {
    __enzyme_checkpoint(0);
    for (int j = 0; j < n; j++) {
      __enzyme_checkpoint(0);
      x[j] *= x[i];
    }
  }
  return x[0];
}
// -----
// the number of checkpoints must be known before the loop starts
double f(double *x, int n) {
  for (int i = 0; i < n; i++) {
    __enzyme_checkpoint(i);
    x[0] *= x[i];
  }
  return x[0];
}
// -----
// cannot be differentiated again
double g(double *x, int n) {
  for (int i = 0; i < n; i++) {
    __enzyme_checkpoint(0);
    x[i % 2] *= x[i % 3];
  }
  return x[0];
}
double f(double *x, int n) {
  double dx[3] = {0};
  __enzyme_autodiff((void *)g, x, dx, n);
  return dx[1];
}
// -----
// uses memory that other threads may use
double f(double *x, int n) {
#pragma omp parallel for
  for (int k = 0; k < 4; k++)
    for (int i = 0; i < n; i++) {
      __enzyme_checkpoint(0);
      x[4 * k + i % 2] *= x[4 * k + i % 3];
    }
  return x[0];
}
// -----
// may not do the same when it runs again
NOINLINE static void step(double *x) {
#pragma omp parallel for
  for (int k = 0; k < 4; k++)
    x[k] *= x[k + 4];
}
double f(double *x, int n) {
  for (int i = 0; i < n; i++) {
    __enzyme_checkpoint(0);
    step(x);
  }
  return x[0];
}
// -----
// has a pointer from memory that may refer to an iteration's own memory
double f(double *x, int n) {
  for (int i = 0; i < n; i++) {
    __enzyme_checkpoint(0);
    double *t = malloc(n * sizeof *t), *choices[] = {t, x, x + 1};
    for (int j = 0; j < n; j++)
      t[j] = sin(x[j]);
    x[i] *= choices[i % 3][i / 2];
    free(t);
  }
  return x[0];
}
