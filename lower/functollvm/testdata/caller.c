#include <stdio.h>

struct memref { int *allocated, *aligned; long offset, size, stride; };

void _mlir_ciface_twice(struct memref *result, struct memref *m);

void _mlir_ciface_skip(struct memref *result, struct memref *m) {
  *result = *m;
  result->aligned++;
  result->size--;
}

int main(void) {
  int data[] = {10, 20, 30};
  struct memref m = {data, data, 0, 3, 1}, r;
  _mlir_ciface_twice(&r, &m);
  printf("%d %ld\n", *r.aligned, r.size);
}
