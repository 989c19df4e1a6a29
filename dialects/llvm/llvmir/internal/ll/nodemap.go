package ll

// A NodeMap holds a value for each node of one module: in a slice for the numbered ones, of which
// debug info has hundreds of thousands. The zero NodeMap is empty.
type NodeMap[T any] struct {
	numbered []T
	others   map[*Node]T
}

// Get returns the value for n, or the zero value.
func (m *NodeMap[T]) Get(n *Node) T {
	if n.index == 0 || int(n.index) >= len(m.numbered) {
		return m.others[n]
	}
	return m.numbered[n.index]
}

// Set stores the value for n.
func (m *NodeMap[T]) Set(n *Node, value T) {
	if n.index == 0 {
		if m.others == nil {
			m.others = map[*Node]T{}
		}
		m.others[n] = value
		return
	}
	if missing := int(n.index) + 1 - len(m.numbered); missing > 0 {
		m.numbered = append(m.numbered, make([]T, max(missing, len(m.numbered)))...)
	}
	m.numbered[n.index] = value
}
