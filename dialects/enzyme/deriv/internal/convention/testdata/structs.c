#include "check.h"

struct pair { double a, b; };
struct big { double a, b, c; };
struct narrow { float a, b, c; };
struct span { double *data; long size; };
struct counted { double value; int count; };
struct mixed { struct big big; double scale; };
struct bigs { struct big value, tangent; };
struct pair __enzyme_autodiff_pair(void *, ...), __enzyme_fwddiff_pair(void *, ...);
struct big __enzyme_autodiff_big(void *, ...), __enzyme_fwddiff_big(void *, ...);
struct narrow __enzyme_autodiff_narrow(void *, ...);
struct counted __enzyme_autodiff_counted(void *, ...);
struct mixed __enzyme_autodiff_mixed(void *, ...);
struct bigs __enzyme_fwddiff_bigs(void *, ...), __enzyme_batch_bigs(void *, ...);

static double area(struct pair p) { return p.a * p.b; }
static double scaled(struct pair p, double by) { return p.a * p.b * by; }
static double cross(struct pair p, struct pair q, struct pair r) { return p.a * q.b * r.a + p.b * r.b; }
static double volume(struct big v, double by) { return (v.a *= by) * v.b * v.c; }
static float box(struct narrow v) { return v.a * v.b * v.c; }
static double times(struct counted c) { return c.value * c.value * c.count; }
static double last(struct span s) { return s.data[s.size - 1] * s.data[0]; }
static struct pair turn(struct pair p) { return (struct pair){-p.b, p.a * p.a}; }
static struct big powers(double x) { return (struct big){x, x * x, x * x * x}; }

static void in_registers(void) {
  struct pair p = {opaque(2), 3}, dp = {70, 110}, none = {0, 0};
  struct pair d = __enzyme_autodiff_pair(area, p);
  EXPECT(d.a, 3), EXPECT(d.b, 2);
  EXPECT(__enzyme_fwddiff(area, enzyme_dup, p, dp), 2 * 110 + 3 * 70);
  EXPECT(__enzyme_fwddiff(area, enzyme_dup, p, enzyme_interleave, dp), 2 * 110 + 3 * 70);
  EXPECT(__enzyme_fwddiff(area, p.a, dp.a, p.b, dp.b), 2 * 110 + 3 * 70);
  EXPECT(__enzyme_autodiff(scaled, enzyme_const, p, 5.0), 6);
  // These are more than the registers hold.
  EXPECT(__enzyme_fwddiff(cross, enzyme_dup, p, none, enzyme_dup, p, none, enzyme_dup, p, dp), 6 * 70 + 3 * 110);
  d = __enzyme_fwddiff_pair(turn, enzyme_dup, p, dp);
  EXPECT(d.a, -110), EXPECT(d.b, 280);
  d = __enzyme_autodiff_pair(turn, p);
  EXPECT(d.a, 4), EXPECT(d.b, -1);

  struct narrow n = __enzyme_autodiff_narrow(box, enzyme_out, (struct narrow){opaque(2), 3, 5});
  EXPECT(n.a, 15), EXPECT(n.b, 10), EXPECT(n.c, 6);
  EXPECT(__enzyme_autodiff_counted(times, enzyme_out, (struct counted){opaque(2), 5}).value, 20);
  double x[2] = {opaque(2), 3}, dx[2] = {0};
  __enzyme_autodiff(last, (struct span){x, 2}, (struct span){dx, 2});
  EXPECT(dx[0], 3), EXPECT(dx[1], 2);
}

static void in_memory(void) {
  struct big v = {opaque(2), 3, 5}, dv = {0};
  struct mixed all = __enzyme_autodiff_mixed(volume, enzyme_out, v, 2.0);
  EXPECT(all.big.a, 30), EXPECT(all.big.c, 12), EXPECT(all.scale, 30), EXPECT(v.a, 2);
  EXPECT(__enzyme_autodiff(volume, enzyme_dup, &v, &dv, 2.0), 30);
  EXPECT(dv.b, 20), EXPECT(v.a, 2);
  EXPECT(__enzyme_fwddiff(volume, v, (struct big){0, 1, 0}, enzyme_const, 2.0), 20);
  v = __enzyme_autodiff_big(volume, enzyme_out, v, enzyme_const, 1.0);
  EXPECT(v.a, 15), EXPECT(v.b, 10), EXPECT(v.c, 6);

  EXPECT(__enzyme_fwddiff_big(powers, opaque(2), 1.0).c, 12);
  struct bigs both = __enzyme_fwddiff_bigs(powers, enzyme_primal_return, opaque(2), 1.0);
  EXPECT(both.value.c, 8), EXPECT(both.tangent.b, 4);
  struct big seed = {0, 1, 1}, value;
  EXPECT(__enzyme_autodiff(powers, &seed, opaque(2)), 16);
  seed = (struct big){1, 0, 0};
  EXPECT(__enzyme_autodiff(powers, &value, &seed, opaque(2)), 1);
  EXPECT(value.c, 8);
  both = __enzyme_batch_bigs(powers, enzyme_width, 2, 2.0, 3.0);
  EXPECT(both.value.c, 8), EXPECT(both.tangent.c, 27);
}

int main(void) {
  in_registers(), in_memory();
  puts("done");
}
