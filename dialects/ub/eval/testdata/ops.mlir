// gives: poison
func.func @poison() -> vector<2xf32> {
  %p = ub.poison : vector<2xf32>
  return %p : vector<2xf32>
}

// fails: 'ub.unreachable' op was reached
func.func @unreachable() {
  ub.unreachable
}
