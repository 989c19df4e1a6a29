// Eigen's vectorised arrays, products and decompositions, in the precision REAL. PART chooses some of them, to keep a build short.
#include "check.h"
#include <Eigen/Dense>

using Array = Eigen::Array<REAL, Eigen::Dynamic, 1>;
using Vector = Eigen::Matrix<REAL, Eigen::Dynamic, 1>;
using Matrix = Eigen::Matrix<REAL, Eigen::Dynamic, Eigen::Dynamic>;
using Small = Eigen::Matrix<REAL, 4, 4>;

static Array array(double *x, int n) { return Eigen::Map<Eigen::ArrayXd>(x, n).cast<REAL>(); }

// A matrix is far from singular, and its singular values are apart.
static Matrix matrix(double *x, int n) {
  Matrix m = Eigen::Map<Eigen::MatrixXd>(x, std::sqrt(n), std::sqrt(n)).cast<REAL>();
  m.diagonal() += Vector::LinSpaced(m.rows(), 4, 14);
  return m;
}

template <class Values> static double weighed(const Values &values) {
  auto all = values.eval();
  double sum = 0;
  for (int i = 0; i < all.size(); i++)
    sum += all.data()[i] * std::sin(i + 1.0);
  return sum;
}

#define CASE(name, count, input, formula)                                            \
  {                                                                                  \
    struct Case {                                                                    \
      static double name(double *x, int n) {                                         \
        auto a = input(x, n);                                                        \
        return formula;                                                              \
      }                                                                              \
    };                                                                               \
    CHECK_WITHIN(Case::name, count, sizeof(REAL) == 4 ? 4e-3 : 1e-4, sizeof(REAL) == 4 ? 5e-3 : 1e-7); \
  }

static double sines(double *x, int n) { return (array(x, n).sin() + 2 * array(x, n).cos()).sum(); }

// Finite differences cannot resolve these angles, which are reduced in integers.
static void huge_angles() {
  double x[32], gradient[32] = {0};
  for (int i = 0; i < 32; i++)
    x[i] = (float)std::pow(-3.1, i);
  __enzyme_autodiff((void *)sines, x, gradient, 32);
  for (int i = 0; i < 32; i++)
    if (!(std::abs(gradient[i] - std::cos(x[i]) + 2 * std::sin(x[i])) < 1e-4) && ++failures)
      printf("the gradient at an angle of %g is %g\n", x[i], gradient[i]);
}

int main() {
#if PART & 1
  huge_angles();
  CASE(exp, 19, array, weighed(a.exp()))
  CASE(log, 19, array, weighed(a.abs().log()))
  CASE(sqrt, 19, array, weighed(a.abs().sqrt() + a.abs().rsqrt()))
  CASE(tanh, 19, array, weighed(a.tanh()))
  CASE(sin, 19, array, weighed(a.sin() + (3 * a).cos()))
  CASE(extremes, 19, array, weighed(a.max(REAL(0.5)) * a.min(-a.reverse())) + a.maxCoeff() * a.minCoeff())
#endif
#if PART & 2
  CASE(logistic, 19, array, weighed(a.logistic()))
  CASE(near_one, 19, array, weighed(a.abs().log1p() + a.expm1()))
  CASE(power, 19, array, weighed(a.abs().pow(a)))
  CASE(choice, 19, array, weighed((a > 0).select(a.square(), a.inverse()) * a.sign() + a.floor() * a))
  CASE(norms, 19, array, a.matrix().norm() + a.matrix().stableNorm() + a.prod() + a.matrix().lpNorm<1>())
#endif
#if PART & 4
  CASE(product, 64, matrix, weighed(a * a.transpose()) / 10 + weighed(a * a.col(1)) / 10)
  CASE(small, 16, matrix, weighed(Small(a).inverse() * Small(a).transpose()) + Small(a).determinant() / 1000)
#endif
#if PART & 8
  CASE(lu, 36, matrix, weighed(a.partialPivLu().solve(a.row(0).transpose())))
  CASE(llt, 36, matrix, weighed(a.llt().solve(a.row(0).transpose())))
#endif
#if PART & 16
  CASE(qr, 36, matrix, weighed(a.householderQr().solve(a.row(0).transpose())))
  CASE(svd, 25, matrix, weighed(a.jacobiSvd().singularValues()) / 10)
#endif
  return finish();
}
