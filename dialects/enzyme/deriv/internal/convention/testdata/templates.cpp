#include "check.h"

#include <stdexcept>
#include <vector>

// Requests that are put together by templates, whose markers reach them through structs and references.
#define INLINE __attribute__((always_inline)) inline

template <typename Result, typename... Args> Result __enzyme_autodiff_of(Args...);
template <typename Result, typename... Args> Result __enzyme_fwddiff_of(Args...);

namespace enzyme {
struct nodiff {};
}

template <typename T> struct Marked {
  int marker;
  T value;
};
template <typename T> INLINE Marked<T> active(T value) { return {enzyme_out, value}; }
template <typename T> INLINE Marked<T> constant(T value) { return {enzyme_const, value}; }
template <typename A, typename B> struct Both {
  A first;
  B second;
};

template <typename F, typename A, typename B> static auto apply(F *f, A a, B b) { return (*f)(a, b); }

template <typename Result, typename F, typename A, typename B> INLINE Result gradient(F &&f, const Marked<A> &a, const Marked<B> &b) {
  Both<const Marked<A> &, const Marked<B> &> all{a, b};
  int *wanted = &enzyme_noret;
  void *function = (void *)&apply<std::remove_reference_t<F>, A, B>;
  return __enzyme_autodiff_of<Result>(function, &enzyme_active_return, &enzyme_const, (void *)&f, wanted, all.first.marker, all.first.value,
                                      all.second.marker, all.second.value, enzyme_interleave);
}

static std::vector<double> squares(const std::vector<double> &x) { return {x[0] * x[0], x[1] * x[1]}; }

static void templates() {
  double factor = opaque(10);
  auto wide = [factor](double x, int n) { return factor * x * x * n; };
  EXPECT((gradient<Both<double, enzyme::nodiff>>(wide, active(3.0), constant(2)).first), 120);
  auto narrow = [](float x, float y) { return x * x * y; };
  EXPECT((gradient<Both<float, float>>(narrow, active(3.0f), active(2.0f)).second), 9);
  auto late = [](int n, double x) { return x * x * n; };
  EXPECT((gradient<Both<enzyme::nodiff, double>>(late, constant(2), active(3.0)).second), 12);
  EXPECT(__enzyme_autodiff(+[](double x) { return x * x; }, opaque(4)), 8);

  std::vector<double> x{opaque(2), 3}, dx{1, 10};
  auto both = __enzyme_fwddiff_of<Both<std::vector<double>, std::vector<double>>>(squares, enzyme_primal_return, &x, enzyme_interleave, &dx);
  EXPECT(both.first[1], 9), EXPECT(both.second[1], 60), EXPECT(both.second.size(), 2);
}

static double checked(double x) {
  if (x < 0)
    throw std::domain_error("negative");
  return sqrt(x);
}
static double plain(double x) { return x * x; }

struct Counter {
  int &count;
  ~Counter() { count++; }
};

static void exceptions() {
  int destroyed = 0;
  for (double x : {4.0, -1.0}) {
    double slope = 100, tangent = 100;
    size_t size = 0;
    try {
      Counter counter{destroyed};
      size = __enzyme_augmentsize(checked);
      tangent = __enzyme_fwddiff(x > 0 ? checked : plain, opaque(x), 2.0);
      slope = __enzyme_autodiff(checked, opaque(x));
    } catch (const std::domain_error &) {
      slope = -slope;
    }
    EXPECT(slope, x > 0 ? 0.25 : -100), EXPECT(tangent, x > 0 ? 0.5 : -4), EXPECT(size > 0, 1);
  }
  EXPECT(destroyed, 2);
  try {
    EXPECT(__enzyme_augmentsize(plain) > 0, 1);
  } catch (...) {
    puts("nothing throws here");
  }
}

int main() {
  templates(), exceptions();
  puts("done");
}
