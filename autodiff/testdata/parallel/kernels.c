// Each device function reads x and writes y, which have an element for each work-item of two groups of four.
void __enzyme_autodiff(void *, ...);
void __enzyme_fwddiff(void *, ...);
double __ocml_sin_f64(double), __ocml_exp_f64(double);

#define SHARED static __attribute__((address_space(3), loader_uninitialized))
#define LOCAL ((int)__builtin_amdgcn_workitem_id_x())
#define GLOBAL ((int)__builtin_amdgcn_workgroup_id_x() * 4 + LOCAL)
#define KERNELS(f)                                                                                                              \
  __attribute__((amdgpu_kernel)) void f##_primal(double *x, double *y, int n) { f(x, y, n); }                                   \
  __attribute__((amdgpu_kernel)) void f##_forward(double *x, double *dx, double *y, double *dy, int n) { __enzyme_fwddiff(f, x, dx, y, dy, n); } \
  __attribute__((amdgpu_kernel)) void f##_reverse(double *x, double *dx, double *y, double *dy, int n) { __enzyme_autodiff(f, x, dx, y, dy, n); }

__attribute__((noinline)) static void synchronize(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

SHARED double partial[4];

static void tree(double *x, double *y, int n) {
  partial[LOCAL] = x[GLOBAL] + 1.5;
  for (int step = n / 2; step > 0; step /= 2) {
    synchronize();
    if (LOCAL < step)
      partial[LOCAL] *= partial[LOCAL + step];
  }
  synchronize();
  y[GLOBAL] = partial[0] * x[GLOBAL];
}
KERNELS(tree)

typedef struct {
  double value, weight;
} pair;
SHARED pair tile[4];

static void tiles(double *x, double *y, int n) {
  double sum = 0;
  for (int first = 0; first < 2 * n; first += 4) {
    tile[LOCAL] = (pair){x[first + LOCAL], __ocml_exp_f64(x[first + LOCAL])};
    synchronize();
    for (int i = 0; i < n; i++)
      sum += tile[i].weight * __ocml_sin_f64(tile[i].value - x[GLOBAL]);
    synchronize();
  }
  y[GLOBAL] = sum;
}
KERNELS(tiles)

__attribute__((noinline)) static double horner(const double *x, double at, int n) {
  double terms[4], sum = 0;
  for (int i = 0; i < n; i++)
    terms[i] = x[i] * x[i + 1];
  for (int i = 0; i < n; i++)
    sum = sum * at + terms[(i + LOCAL) % n];
  return sum;
}

static void private_arrays(double *x, double *y, int n) {
  double at = x[GLOBAL];
  for (int i = 0; i < n - 2; i++)
    at = horner(x + i, at, n);
  y[GLOBAL] = at;
}
KERNELS(private_arrays)

SHARED double bins[2];

static void atomic_sums(double *x, double *y, int n) {
  if (LOCAL < 2)
    bins[LOCAL] = 0;
  synchronize();
  __atomic_fetch_add(&bins[LOCAL % 2], x[GLOBAL] * x[0], __ATOMIC_RELAXED);
  synchronize();
  __atomic_fetch_add(&y[LOCAL / 2], bins[0] * bins[1], __ATOMIC_RELAXED);
}
KERNELS(atomic_sums)

SHARED double exchange[4];

__attribute__((noinline)) static double product(const double *a, const double *b) { return *a * *b; }

static void address_spaces(double *x, double *y, int n) {
  static const double weights[2] = {0.5, -2};
  double own[2] = {x[0], x[GLOBAL] * x[1]};
  exchange[LOCAL] = own[LOCAL % 2] * x[GLOBAL];
  synchronize();
  const double *either = LOCAL % 3 ? (double *)&exchange[n - 1 - LOCAL] : &own[n % 3];
  const double *maybe_constant = LOCAL % 2 ? &weights[n % 2] : &x[GLOBAL];
  y[GLOBAL] = product(either, maybe_constant);
}
KERNELS(address_spaces)

typedef __attribute__((address_space(1))) double global_double;
typedef __attribute__((address_space(3))) double shared_double;
SHARED double cells[4];
static shared_double *__attribute__((address_space(3), loader_uninitialized)) links[4];

static void short_pointers(double *x, double *y, int n) {
  static const double ones[2] = {1, -1};
  const global_double *factor = LOCAL % n ? (global_double *)&x[GLOBAL] : (global_double *)&ones[n % 3];
  cells[LOCAL] = x[GLOBAL] * *factor;
  links[LOCAL] = &cells[(LOCAL + 1) % n];
  synchronize();
  y[GLOBAL] = *links[n - 1 - LOCAL] * x[GLOBAL];
  synchronize();
  cells[LOCAL] = 0;
}
KERNELS(short_pointers)

static void add_by_swapping(double *to, double term) {
  long seen = __atomic_load_n((long *)to, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n((long *)to, &seen, __builtin_bit_cast(long, __builtin_bit_cast(double, seen) + term), 0, 0, 0)) {
  }
}

static void sums_by_swapping(double *x, double *y, int n) { add_by_swapping(&y[LOCAL % 2], x[GLOBAL] * x[1]); }
KERNELS(sums_by_swapping)

static double recurse(double x, int n) { return n == 0 ? x : recurse(x, n - 1) * recurse(x / 2, n / 2) + 1; }
static void recursion(double *x, double *y, int n) { y[GLOBAL] = recurse(x[GLOBAL], n - 1); }
KERNELS(recursion)
