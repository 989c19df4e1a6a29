// Routines without a rule, and one with the result of f2c's convention. Only the search is inactive.
void cblas_dtrsv(int, int, int, int, int, double *, int, double *, int), cblas_zscal(int, void *, void *, int);
void dsymv_(char *, int *, double *, double *, int *, double *, int *, double *, double *, int *);
double sdot_(int *, void *, int *, void *, int *);
long cblas_idamax(int, double *, int);
void __enzyme_autodiff(void *, ...);

static double f(double *x, int n) {
  int one = 1;
  cblas_dtrsv(101, 121, 111, 131, n, x, n, x + n * n, 1);
  dsymv_("U", &n, x, x, &n, x, &one, x, x + n * n, &one);
  cblas_zscal(n, x, x + 2, 1);
  return sdot_(&n, x, &one, x, &one) * x[cblas_idamax(n, x, 1)];
}

void request(double *x, double *dx, int n) { __enzyme_autodiff(f, x, dx, n); }
