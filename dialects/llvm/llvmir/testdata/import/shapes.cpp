// Exceptions, virtual calls, templates, namespaces and static initializers.
namespace geo {
struct Error { int code; };
struct Shape {
  virtual ~Shape() {}
  virtual double area() const = 0;
  static int count;
};
template <class T> struct Square : Shape {
  T side;
  explicit Square(T s) : side(s) { if (s < 0) throw Error{1}; }
  double area() const override { return side * side; }
};
} // namespace geo
using geo::Shape;
int Shape::count = 0;
void log(const Shape &, double (Shape::*)() const);
geo::Square<float> unit(1);

double measure(int side) {
  using namespace geo;
  static Square<int> cached(side);
  try {
    Square<int> s(side);
    log(s, &Shape::area);
    return [&] { return s.area() + cached.area(); }();
  } catch (const Error &e) {
    return e.code;
  } catch (...) {
    throw;
  }
}
