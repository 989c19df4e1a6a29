double __enzyme_autodiff(void *, ...);

double cube(double x) { return x * x * x; }

int main(void) { return __enzyme_autodiff(cube, 2.0) != 12; }
