#include "check.h"

// Each rule differs from the derivative of its function's body, to show which was used.

ENZYME_KEEP static float snap(float x) { return floorf(x); }
struct dual { float value, tangent; };
static struct dual snap_rule(float x, float dx) { return (struct dual){floorf(x), dx}; }
ENZYME_DERIVATIVE(snap, snap_rule);

ENZYME_KEEP static double clip(double x) { return x; }
static double clip_forward(double x) { return x; }
static double clip_reverse(double x, double dy) { return fmin(dy, 1); }
ENZYME_GRADIENT(clip, clip_forward, clip_reverse);

ENZYME_KEEP static double rough(double x) { return floor(x); }
static void rough_forward(double x) {}
static double rough_reverse(double x, double dy) { return 2 * dy; }
ENZYME_GRADIENT(rough, rough_forward, rough_reverse);

ENZYME_KEEP static double mix(double x, double y, double z) { return x + y + z; }
struct taped { double tape, value; };
struct three { double x, y, z; };
static struct taped mix_forward(double x, double y, double z) { return (struct taped){x * y, x + y + z}; }
static struct three mix_reverse(double x, double y, double z, double d, double tape) { return (struct three){d * tape, 2 * d, 3 * d}; }
ENZYME_GRADIENT(mix, mix_forward, mix_reverse);

static double cell, cell_shadow;
__attribute__((weak)) double *boxed(double x) { return cell = x, &cell; }
struct made { void *tape; double *value, *shadow; };
static struct made boxed_forward(double x) { return cell = x, cell_shadow = 0, (struct made){0, &cell, &cell_shadow}; }
static double boxed_reverse(double x, void *tape) { return 10 * cell_shadow; }
ENZYME_GRADIENT(boxed, boxed_forward, boxed_reverse);

ENZYME_KEEP static double coarse_log(double x) { return floor(log(x)); }
ENZYME_FUNCTION_LIKE(coarse_log, "log");
__attribute__((enzyme_function_like("hypot"))) static double length(double x, double y) { return sqrt(x * x + y * y) + x - floor(x); }
__attribute__((enzyme_function_like("expf"))) static float coarse_exp(float x) { return floorf(expf(x)); }
__attribute__((enzyme_function_like("cbrt"))) static double coarse_root(double x) { return floor(cbrt(x)); }
__attribute__((enzyme_function_like("ldexp"))) static double shifted(double x, int n) { return floor(x) * n; }
static double others(double x) { return coarse_exp(x) + coarse_root(x) + shifted(x, 3); }
__attribute__((enzyme_inactive)) static double stop(double x) { return x; }
ENZYME_KEEP static double halt(double x) { return x * x; }
ENZYME_INACTIVE_FUNCTION(halt);

double memo;
ENZYME_INACTIVE_GLOBAL(memo);
ENZYME_KEEP static void remember(double x) { memo = x; }

// Inlining changes nothing about these, so they need not be kept.
static int calls;
static void count(double x) { calls += x > 0; }
ENZYME_INACTIVE_FUNCTION(count);
void *__enzyme_nofree_count = count;

static float stepped(float x) { return 2 * snap(x); }
static double rough_square(double x) { return rough(x) * rough(x); }
static double clipped(double x) { return 5 * clip(x * x); }
__attribute__((noinline)) static double mixed(double x) { return mix(x, 2 * x, 3 * x); }
static double twice_mixed(double x) { return mixed(x) + mixed(x); }
static double unboxed(double x) { return *boxed(x) * 2; }
static double borrowed(double x) { return coarse_log(x) + length(x, 4); }
static double stopped(double x) { return count(x), remember(x), x * (stop(x) + halt(x) + memo); }

int main(void) {
  EXPECT(__enzyme_fwddiff(stepped, opaque(3.5), 1.0), 2);
  EXPECT(__enzyme_fwddiff(snap, opaque(3.5), 7.0), 7);
  EXPECT(__enzyme_autodiff(rough_square, opaque(3.5)), 12);
  EXPECT(__enzyme_autodiff(clipped, opaque(3)), 6);
  EXPECT(__enzyme_autodiff(twice_mixed, opaque(3)), 2 * (18 + 4 + 9));
  EXPECT(__enzyme_autodiff(unboxed, opaque(3)), 20);
  EXPECT(__enzyme_autodiff(borrowed, opaque(3)), 1 / 3.0 + 3 / 5.0);
  EXPECT(__enzyme_fwddiff(borrowed, opaque(3), 1.0), 1 / 3.0 + 3 / 5.0);
  EXPECT(__enzyme_autodiff(others, opaque(2)), exp(2) + cbrt(2) / 6 + 8);
  EXPECT(__enzyme_autodiff(stopped, opaque(3)), 15);
  EXPECT(__enzyme_autodiff(stop, opaque(3)), 0);
  EXPECT(calls, 1);
  puts("done");
}
