package mlir

import "github.com/gomlir/gomlir/mlir/affinemap"

// An AffineMapAttr holds an affine map, such as affine_map<(d0)[s0] -> (d0 + s0)>.
type AffineMapAttr struct {
	node
	value affinemap.Map
}

// AffineMapAttr returns the attribute that holds m.
func (c *Context) AffineMapAttr(m affinemap.Map) *AffineMapAttr {
	n := node{sum: mix(seedAffine, m.Hash()), indirect: true}
	return intern(c, n.sum, func(a *AffineMapAttr) bool { return a.value.Equal(m) }, func() *AffineMapAttr {
		m.Results = own(m.Results)
		return &AffineMapAttr{n, m}
	})
}

// Map returns the map. Its Results belong to the attribute.
func (a *AffineMapAttr) Map() affinemap.Map { return a.value }
func (a *AffineMapAttr) String() string     { return attrString(a) }

// An IntegerSetAttr holds an integer set, such as affine_set<(d0) : (d0 >= 0)>.
type IntegerSetAttr struct {
	node
	value affinemap.Set
}

// IntegerSetAttr returns the attribute that holds s.
func (c *Context) IntegerSetAttr(s affinemap.Set) *IntegerSetAttr {
	n := node{sum: mix(seedAffine, s.Hash()), indirect: true}
	return intern(c, n.sum, func(a *IntegerSetAttr) bool { return a.value.Equal(s) }, func() *IntegerSetAttr {
		s.Constraints = own(s.Constraints)
		return &IntegerSetAttr{n, s}
	})
}

// Set returns the set. Its Constraints belong to the attribute.
func (a *IntegerSetAttr) Set() affinemap.Set { return a.value }
func (a *IntegerSetAttr) String() string     { return attrString(a) }
