#include "differences.h"
#include <omp.h>

static double total(const double *y, int n) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += (i + 1) * y[i];
  return sum;
}

double static_schedules(double *x, int n) {
  double y[N], z[N];
#pragma omp parallel
  {
#pragma omp for schedule(static, 2)
    for (int i = 0; i < n; i++)
      y[i] = x[0] * x[i] * x[(i + 5) % n];
#pragma omp for
    for (unsigned long i = 0; i < n; i++)
      z[i] = sin(y[n - 1 - i]) * x[i];
#pragma omp for nowait
    for (int i = 0; i < n; i++)
      x[i] = z[i] * z[(i + 1) % n] * x[i];
  }
  return total(x, n);
}

double dynamic_schedules(double *x, int n) {
  double *y = malloc(n * sizeof *y), sum = 0;
#pragma omp parallel for schedule(dynamic)
  for (long i = 0; i < n; i++) {
    y[i] = 1;
    for (int j = 0; j <= i; j++)
      y[i] = sin(y[i]) + x[j];
  }
#pragma omp parallel for schedule(guided) collapse(2) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      sum += y[i] * x[j] * (i - j);
  free(y);
  return sum;
}

#pragma omp declare reduction(hypot : double : omp_out = sqrt(omp_out * omp_out + omp_in * omp_in)) initializer(omp_priv = 0.5)

double reductions(double *x, int n) {
  double product = x[1], largest = -2, norm = 1, bins[3] = {0}, sum = 0;
#pragma omp parallel for reduction(* : product) reduction(max : largest) reduction(hypot : norm) reduction(+ : bins[:3]) num_threads(3)
  for (int i = 0; i < n; i++) {
    product *= 1 + x[i] / 2;
    largest = x[i] > largest ? x[i] : largest;
    norm = hypot(norm, x[i]);
    bins[i % 3] += x[i] * x[i];
  }
#pragma omp parallel
  {
#pragma omp for reduction(+ : sum)
    for (int i = 0; i < n; i++)
      sum += exp(x[i]);
#pragma omp for
    for (int i = 0; i < n; i++)
      x[i] = exp(x[i]) / sum;
  }
  return product + largest * norm + total(bins, 3) + total(x, n);
}

double locks(double *x, int n) {
  double product = 1, other = 1, history = 0;
  omp_lock_t lock;
  omp_init_lock(&lock);
#pragma omp parallel for schedule(dynamic) ordered
  for (int i = 0; i < n; i++) {
#pragma omp critical
    product *= 1 + x[i] / 2;
    omp_set_lock(&lock);
    other += x[i] * other / 3;
    omp_unset_lock(&lock);
#pragma omp ordered
    history = sin(history + x[i]);
  }
  omp_destroy_lock(&lock);
  return product + other * history;
}

double atomic_sums(double *x, int n) {
  double bins[2] = {0};
  int count = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp atomic
    bins[i % 2] += x[i] * x[0];
#pragma omp atomic
    bins[0] -= sin(x[i]);
#pragma omp atomic
    count++;
  }
  return bins[0] * bins[1] / count;
}

double atomic_products(double *x, int n) {
  double product = 1, sum = 0, steps = 0;
#pragma omp parallel for reduction(+ : steps)
  for (int i = 0; i < n; i++) {
    double before, term = x[i];
#pragma omp atomic
    product *= 1 + x[i] / 2;
#pragma omp atomic capture
    {
      before = sum;
      sum += term;
    }
    steps += term * (2 * before + term); // whatever the order, these add up to the square of the sum
  }
  return product + steps;
}

double one_thread(double *x, int n) {
  double y[N], scale, shift, left, right;
#pragma omp parallel
  {
    double own;
#pragma omp single
    scale = x[0] * x[1];
#pragma omp master
    shift = sin(x[2]);
#pragma omp barrier
#pragma omp single copyprivate(own)
    own = x[3] * shift;
#pragma omp for
    for (int i = 0; i < n; i++)
      y[i] = scale * x[i] + own * x[n - 1 - i];
#pragma omp sections
    {
#pragma omp section
      left = total(y, n / 2);
#pragma omp section
      right = total(y, n);
    }
  }
  return left * right;
}

double private_variables(double *x, int n) {
  double factor = x[0] * x[1], last, scratch[2], table[2] = {x[2], x[3]}, y[N];
#pragma omp parallel for firstprivate(factor, table) private(scratch) lastprivate(last)
  for (int i = 0; i < n; i++) {
    scratch[i % 2] = factor * x[i];
    scratch[1 - i % 2] = table[i % 2];
    y[i] = last = scratch[0] * sin(scratch[1]);
  }
  return last * total(y, n);
}

double private_float(double *x, int n) {
  float factor = x[0] * x[1];
  double sum = 0;
#pragma omp parallel for firstprivate(factor) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += factor * x[i];
  return sum;
}

static double field[N], next[N];

__attribute__((noinline)) static void relax(int n) {
#pragma omp for
  for (int i = 0; i < n; i++)
    next[i] = sin(field[(i + 1) % n]) * field[(i + n - 1) % n] + 0.5;
#pragma omp for
  for (int i = 0; i < n; i++)
    field[i] = next[i];
}

double globals(double *x, int n) {
  memcpy(field, x, sizeof field);
#pragma omp parallel
  for (int step = 0; step < 3; step++)
    relax(n);
  return total(field, n);
}

double nested(double *x, int n) {
  double sum = 0;
  omp_set_max_active_levels(2);
  for (int round = 0; round < 2; round++) {
#pragma omp parallel for reduction(+ : sum) num_threads(2) if (round > 0)
    for (int i = 0; i < 3; i++) {
      double inner = 0;
#pragma omp parallel for reduction(+ : inner) num_threads(2) if (i != 1)
      for (int j = 0; j < n; j++)
        inner += x[i + round] * x[j];
      sum += sin(inner);
    }
  }
  return sum;
}

double inactive_region(double *x, int n) {
  int count = 0;
#pragma omp parallel for reduction(+ : count)
  for (int i = 0; i < n; i++)
    count += i % 2;
  return count * x[0] * x[1];
}

int main(void) {
  CHECK(static_schedules);
  CHECK(dynamic_schedules);
  CHECK(reductions);
  CHECK(locks);
  CHECK(atomic_sums);
  CHECK(atomic_products);
  CHECK(one_thread);
  CHECK(private_variables);
  CHECK_WITHIN(private_float, 1e-3);
  CHECK(globals);
  CHECK(nested);
  CHECK(inactive_region);
  puts("done");
  return faults != 0;
}
