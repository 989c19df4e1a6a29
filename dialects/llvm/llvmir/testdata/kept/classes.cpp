// What the attributes of debug info have no place for.
namespace shapes {
enum class Kind : short { round, square = 5 };
struct Tag { int tag; };
struct Shape {
  static const int sides = 4;
  static int count;
  Kind kind;
  unsigned flag : 3;
  virtual int area() const = 0;
};
struct Square : Shape, virtual Tag {
  int area() const override;
private:
  using Side = int;
  Side side;
};
int Square::area() const { return side * side + sides; }
int Shape::count;
template <int N, int *P, class... T> struct Box {
  int get() { return *P + N; }
};
} // namespace shapes
using namespace shapes;

void use(const void *);
#define TWICE { int first = 1; use(&first); } { long second = 2; use(&second); }

int measure(int Tag::*member) {
  static Box<2, &Shape::count, char> box;
  Square square;
  use(&square);
  TWICE
  return [&] { return box.get() + square.*member; }();
}
