package mlir

// IsInternal reports whether all references to the symbol op lie in root, which contains it. A pass on root
// may then erase the symbol once it is unused.
func (op *Op) IsInternal(root *Op) bool {
	switch VisibilityOf(op) {
	case Public:
		return false
	case Private:
		return true
	}
	// A nested symbol is hidden by a table that has no name or is private, or by the end of the IR.
	for table := op.Parent(); table != nil; table = table.Parent() {
		if table.Parent() == nil || !IsSymbol(table) || VisibilityOf(table) == Private {
			return true
		}
		if table == root {
			break
		}
	}
	return false
}
