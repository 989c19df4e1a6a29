// The routines for doubles under the names of a BLAS with 64-bit integers. Each hands its call on to the usual one.
int cblas_dscal(), cblas_daxpy(), cblas_dcopy(), cblas_dswap(), cblas_dger(), cblas_dgemv(), cblas_dgemm();
double cblas_ddot(), cblas_dnrm2(), cblas_dasum();
#include <stdlib.h>

static int narrow(long n) {
  if (n != (int)n)
    abort();
  return n;
}

#define CBLAS(name) cblas_d##name##64_
#define FORTRAN(name) d##name##_64_
#define BOTH(ROUTINES) ROUTINES(CBLAS, , 0) ROUTINES(FORTRAN, *, 1)
#define TRANS(fortran, t) (fortran ? t == 'N' ? 111 : 112 : t)
#define ORDER_0 int order,
#define ORDER_1
#define FLAG_0 int
#define FLAG_1 char *
static const int order = 102;

// P is empty where scalars are passed by value.
#define ROUTINES(NAME, P, F)                                                                                                      \
  double NAME(dot)(long P n, void *x, long P i, void *y, long P j) { return cblas_ddot(narrow(P n), x, narrow(P i), y, narrow(P j)); } \
  double NAME(nrm2)(long P n, void *x, long P i) { return cblas_dnrm2(narrow(P n), x, narrow(P i)); }                             \
  double NAME(asum)(long P n, void *x, long P i) { return cblas_dasum(narrow(P n), x, narrow(P i)); }                             \
  void NAME(scal)(long P n, double P a, void *x, long P i) { cblas_dscal(narrow(P n), P a, x, narrow(P i)); }                     \
  void NAME(copy)(long P n, void *x, long P i, void *y, long P j) { cblas_dcopy(narrow(P n), x, narrow(P i), y, narrow(P j)); }   \
  void NAME(swap)(long P n, void *x, long P i, void *y, long P j) { cblas_dswap(narrow(P n), x, narrow(P i), y, narrow(P j)); }   \
  void NAME(axpy)(long P n, double P a, void *x, long P i, void *y, long P j) {                                                   \
    cblas_daxpy(narrow(P n), P a, x, narrow(P i), y, narrow(P j));                                                                \
  }                                                                                                                               \
  void NAME(ger)(ORDER_##F long P m, long P n, double P a, void *x, long P i, void *y, long P j, void *z, long P k) {             \
    cblas_dger(order, narrow(P m), narrow(P n), P a, x, narrow(P i), y, narrow(P j), z, narrow(P k));                             \
  }                                                                                                                               \
  void NAME(gemv)(ORDER_##F FLAG_##F t, long P m, long P n, double P a, void *x, long P i, void *y, long P j, double P b,         \
                  void *z, long P k) {                                                                                            \
    cblas_dgemv(order, TRANS(F, P t), narrow(P m), narrow(P n), P a, x, narrow(P i), y, narrow(P j), P b, z, narrow(P k));        \
  }                                                                                                                               \
  void NAME(gemm)(ORDER_##F FLAG_##F t, FLAG_##F u, long P m, long P n, long P l, double P a, void *x, long P i, void *y,         \
                  long P j, double P b, void *z, long P k) {                                                                      \
    cblas_dgemm(order, TRANS(F, P t), TRANS(F, P u), narrow(P m), narrow(P n), narrow(P l), P a, x, narrow(P i), y, narrow(P j),  \
                P b, z, narrow(P k));                                                                                             \
  }
BOTH(ROUTINES)
