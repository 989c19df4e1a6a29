// Containers grow and are sorted, and exceptions are caught inside derivatives and around them.
#include "differences.h"
#include <algorithm>
#include <map>
#include <memory>
#include <stdexcept>
#include <vector>

#define NOINLINE static __attribute__((noinline))
#define EACH for (int i = 0; i < n; i++)

static double sorted_cells(double *x, int n) {
  std::vector<std::unique_ptr<double>> cells;
  EACH cells.push_back(std::make_unique<double>(x[i] * x[0]));
  std::sort(cells.begin(), cells.end(), [](auto &a, auto &b) { return *a < *b; });
  double sum = 0;
  EACH sum += i * *cells[i];
  return sum;
}

static double in_a_static_map(double *x, int n) {
  static std::map<int, double> cache;
  cache.clear();
  EACH cache[i % 5] += x[i] * x[0];
  double sum = 0;
  for (auto [key, value] : cache)
    sum += key * value * value;
  return sum;
}

struct Step {
  virtual ~Step() {}
  virtual double apply(double v) = 0;
};

struct Scale : Step {
  double by;
  Scale(double by) : by(by) {}
  double apply(double v) override { return by * v + by; }
};

static double by_virtual_calls(double *x, int n) {
  std::vector<std::shared_ptr<Step>> steps;
  EACH steps.push_back(std::make_shared<Scale>(x[i]));
  double v = 1;
  for (auto &step : steps)
    v = step->apply(v);
  return v;
}

struct First {
  virtual ~First() {}
};
struct Second {
  double value;
};
struct Both : First, Second {
  Both(double v) : Second{v} {}
};

NOINLINE double square_or_throw(double v, int kind) {
  std::vector<double> square(1, v * v);
  switch (kind) {
  case 0:
    throw 1;
  case 1:
    throw Both(square[0]);
  case 2:
    throw std::domain_error("two");
  }
  return square.at(kind - 3);
}

static double caught_by_type(double *x, int n) {
  double sum = 0;
  EACH try {
    try {
      sum += square_or_throw(x[i], i % 5);
    } catch (int) {
      sum *= x[i];
      throw;
    }
  } catch (const Second &second) {
    sum += sin(second.value);
  } catch (const std::domain_error &error) {
    sum += strlen(error.what()) * x[i];
  } catch (...) {
    sum -= x[0];
  }
  return sum;
}

static int destroyed;

struct Counted {
  ~Counted() { destroyed++; }
};

static double throws_halfway(double *x, int n) {
  Counted counted;
  std::vector<double> products{1};
  EACH products.push_back(products.at(i) * square_or_throw(x[i], i < N / 2 ? 3 : 2));
  return products.back();
}

static void catch_around_requests() {
  double x[N], shadow[N] = {0};
  int caught = 0;
  start(x);
  try {
    __enzyme_autodiff((void *)throws_halfway, enzyme_dup, x, shadow, enzyme_const, size);
  } catch (const std::domain_error &) {
    caught++;
  }
  try {
    __enzyme_fwddiff((void *)throws_halfway, enzyme_dup, x, shadow, enzyme_const, size);
  } catch (const std::domain_error &) {
    caught++;
  }
  if (caught != 2 || destroyed != 2 || std::uncaught_exceptions() != 0)
    printf("%d exceptions were caught and %d objects destroyed, but should be 2 and 2\n", caught, destroyed);
}

int main() {
  catch_around_requests();
  CHECK(sorted_cells);
  CHECK(in_a_static_map);
  CHECK(by_virtual_calls);
  CHECK(caught_by_type);
  puts("done");
}
