// Vectors of records that mix floats and integers. Optimised code finds its way through them by counting bytes.
#include <algorithm>
#include <queue>
#include <vector>

#include "differences.h"

using Ranked = std::pair<double, int>;

static double sorted(double *x, int n) {
  std::vector<Ranked> all;
  for (int i = 0; i < n; i++)
    all.push_back({x[i] * x[i], i});
  std::sort(all.begin(), all.end());
  return all[0].first * x[all[1].second] + all[2].first;
}

static double queued(double *x, int n) {
  std::priority_queue<Ranked> queue;
  for (int i = 0; i < n; i++)
    queue.push({x[i] * x[i], i});
  double sum = 0;
  while (queue.size() > 1) {
    Ranked first = queue.top();
    queue.pop();
    Ranked second = queue.top();
    queue.pop();
    sum += first.first * second.first * x[first.second];
    if (queue.size() % 2)
      queue.push({first.first * 0.3, second.second});
  }
  return sum;
}

int main() {
  CHECK(sorted);
  CHECK(queued);
  puts("done");
}
