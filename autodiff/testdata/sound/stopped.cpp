// An argument chooses a derivative that must stop. Without one, programs that resemble those must be right.
#include <cstdio>
#include <cstring>
#include <string>

extern int enzyme_runtime_activity;
void __enzyme_autodiff(void *, ...);
double *__enzyme_fwddiff(void *, ...);
#define KEEP __attribute__((noinline))

static void expect(const char *name, double got, double want) {
  if (got != want)
    printf("%s: the derivative is %g, but should be %g\n", name, got, want);
}

struct Model { const char *name; double *data, weight; };

KEEP double apply(Model *m) { return *m->data * m->weight * strlen(m->name); }

static const double table[] = {7, 8};

KEEP const double *lookUp(double *x) { return *x > 0 ? table : x; }

KEEP double throughString(double *x, int n) {
  std::string bytes((char *)x, n * sizeof *x);
  double last;
  memcpy(&last, bytes.data() + (n - 1) * sizeof *x, sizeof last);
  return last * x[0];
}

struct Record { char name[8]; double values[2]; };

KEEP double copyName(Record *r, int n) {
  Record copy;
  strcpy(copy.name, r->name);
  for (int i = 0; i < n; i++)
    copy.values[i] = r->values[i] * r->values[i];
  return copy.values[n - 1] * strlen(copy.name);
}

// The functions use these by name too, but not where the shadows are needed.
struct { double before, x[2], after; } state = {5, {2, 3}, 7}, stateShadow;
double watched[] = {2, 3};

KEEP double readsBefore(double *x) { return x[0] * x[1] * state.before; }
KEEP double readsAfter(double *x) { return x[0] * x[1] * state.after; }
KEEP double compares(double *x) { return watched[0] > 0 ? x[0] * x[1] : x[0]; }

int main(int count, char **arguments) {
  std::string choice = count > 1 ? arguments[1] : "";
  double data = 5, x[] = {1, 2, 3}, dx[] = {0, 0, 0};
  Model model = {"ab", &data, 3}, shadow = {model.name, &data, 0};
  if (choice == "shared")
    __enzyme_autodiff((void *)apply, &model, &shadow);
  if (choice == "result")
    expect("result", *__enzyme_fwddiff((void *)lookUp, x, dx), 0);
  if (choice == "string")
    __enzyme_autodiff((void *)throughString, x, dx, 3);

  __enzyme_autodiff((void *)apply, enzyme_runtime_activity, &model, &shadow);
  expect("constant data", shadow.weight, 10);
  shadow.data = dx;
  __enzyme_autodiff((void *)apply, &model, &shadow);
  expect("shared name", dx[0], 6);
  __enzyme_fwddiff((void *)lookUp, x, dx);

  Record record = {"ab", {2, 3}}, recordShadow = {};
  __enzyme_autodiff((void *)copyName, &record, &recordShadow, 2);
  expect("copied name", recordShadow.values[1], 12);

  __enzyme_autodiff((void *)readsBefore, state.x, stateShadow.x);
  expect("before", stateShadow.x[0], 15);
  double small[2] = {};
  __enzyme_autodiff((void *)readsAfter, state.x, small);
  expect("after", small[0], 21);
  __enzyme_autodiff((void *)compares, watched, small);
  expect("compared", small[0], 21 + 3);
  puts("done");
}
