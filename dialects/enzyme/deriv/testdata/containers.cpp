// C++ has templates, destructors, exceptions and operator new between the floats.
#include <cstdio>
#include <memory>
#include <vector>

double __enzyme_autodiff(void *, ...);
double __enzyme_fwddiff(void *, ...);

static double powers(double x, int n) {
  std::vector<double> all{1};
  auto factor = std::make_unique<double>(x);
  for (int i = 0; i < n; i++)
    all.push_back(all.back() * *factor);
  return all.at(n);
}

int main(int count, char **) {
  double reverse = __enzyme_autodiff((void *)powers, 2.0, count + 4), forward = __enzyme_fwddiff((void *)powers, 2.0, 1.0, count + 4);
  if (reverse != 80 || forward != 80)
    std::printf("got %g and %g, want 80\n", reverse, forward);
  std::puts("done");
}
