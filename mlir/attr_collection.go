package mlir

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir/apint"
)

// An ArrayAttr is a list of attributes, such as [1, "a"]. A nil *ArrayAttr acts
// as an empty one.
type ArrayAttr struct {
	node
	elems []Attribute
	types []Type // elems again, if they are all types
}

// ArrayAttr returns the array of the given elements.
func (c *Context) ArrayAttr(elems ...Attribute) *ArrayAttr {
	n := newNode(seedArray, elems...)
	return internHolder(c, n, func(a *ArrayAttr) bool { return slices.Equal(a.elems, elems) }, func() *ArrayAttr {
		a := &ArrayAttr{node: n, elems: own(elems)}
		if !slices.ContainsFunc(elems, func(e Attribute) bool { return !is[Type](e) }) {
			a.types = ListValue(a, Cast[Type])
		}
		return a
	})
}

// TypesAttr returns the array of the given types.
func (c *Context) TypesAttr(types ...Type) *ArrayAttr {
	return ListAttr(c, types, func(t Type) Attribute { return t })
}

// Elems returns the elements. The slice belongs to the attribute.
func (a *ArrayAttr) Elems() []Attribute {
	if a == nil {
		return nil
	}
	return a.elems
}

// Len returns the number of elements.
func (a *ArrayAttr) Len() int { return len(a.Elems()) }

// At returns element i.
func (a *ArrayAttr) At(i int) Attribute { return a.elems[i] }
func (a *ArrayAttr) String() string     { return attrString(a) }

// A NamedAttr is an entry of a dictionary.
type NamedAttr struct {
	Name  string
	Value Attribute
}

func compareNames(a, b NamedAttr) int { return cmp.Compare(a.Name, b.Name) }

// A DictAttr maps names to attributes, such as {a = 1, b}. A nil *DictAttr acts
// as an empty one.
type DictAttr struct {
	node
	entries []NamedAttr
}

// DictAttr returns the dictionary of the given entries. Of several with one name
// the last counts.
func (c *Context) DictAttr(entries ...NamedAttr) *DictAttr {
	for i := 1; i < len(entries); i++ {
		if entries[i-1].Name >= entries[i].Name {
			entries = slices.Clone(entries)
			slices.Reverse(entries)
			slices.SortStableFunc(entries, compareNames)
			entries = slices.CompactFunc(entries, func(a, b NamedAttr) bool { return a.Name == b.Name })
			break
		}
	}
	n := node{sum: mix(seedDict, 0)}
	for _, e := range entries {
		n.sum = mix(n.sum, hashString(e.Name))
		n.add(e.Value)
	}
	return internHolder(c, n, func(a *DictAttr) bool { return slices.Equal(a.entries, entries) }, func() *DictAttr {
		d := &DictAttr{n, own(entries)}
		for i, e := range entries {
			d.entries[i].Name = strings.Clone(e.Name)
		}
		return d
	})
}

// DictWith returns d with one entry set, or removed if value is nil.
func (c *Context) DictWith(d *DictAttr, name string, value Attribute) *DictAttr {
	entries := slices.Clone(d.Entries())
	i, found := slices.BinarySearchFunc(entries, NamedAttr{Name: name}, compareNames)
	if found {
		entries = slices.Delete(entries, i, i+1)
	}
	if value != nil {
		entries = slices.Insert(entries, i, NamedAttr{name, value})
	}
	return c.DictAttr(entries...)
}

// Entries returns the entries, sorted by name. The slice belongs to the attribute.
func (d *DictAttr) Entries() []NamedAttr {
	if d == nil {
		return nil
	}
	return d.entries
}

// Len returns the number of entries.
func (d *DictAttr) Len() int { return len(d.Entries()) }

// Get returns the named entry's value, or nil.
func (d *DictAttr) Get(name string) Attribute {
	if i, ok := slices.BinarySearchFunc(d.Entries(), NamedAttr{Name: name}, compareNames); ok {
		return d.entries[i].Value
	}
	return nil
}

func (d *DictAttr) String() string { return attrString(d) }

// A DenseArrayAttr is a flat list of integers or floats, such as array<i32: 1, 2>.
type DenseArrayAttr struct {
	node
	packed
	ints []int64
	sums []int // for a long list of integers, the sum of those before each
}

// IntsAttr returns the dense array of the given integers.
func (c *Context) IntsAttr(elem *IntegerType, ints ...int64) *DenseArrayAttr {
	data := make([]byte, 0, 64)
	for _, n := range ints {
		data = apint.New(elem.width, n).AppendBytes(data)
	}
	return c.DenseArrayAttr(elem, data)
}

// DenseArrayAttr returns the dense array whose elements, of an integer or float
// type, are packed in data as [DenseAttr.Bytes] describes.
func (c *Context) DenseArrayAttr(elem Type, data []byte) *DenseArrayAttr {
	n := newNode(seedArray+hashBytes(data), elem)
	return intern(c, n.sum, func(a *DenseArrayAttr) bool { return a.elem == elem && a.data == string(data) }, func() *DenseArrayAttr {
		a := &DenseArrayAttr{node: n, packed: newPacked(elem, string(data))}
		if is[*IntegerType](elem) {
			a.ints = a.int64s(a.Len())
			a.sumLongList()
		}
		return a
	})
}

const longList = 16

func (a *DenseArrayAttr) sumLongList() {
	if len(a.ints) > longList {
		a.sums = make([]int, len(a.ints))
		for i := 1; i < len(a.ints); i++ {
			a.sums[i] = a.sums[i-1] + int(a.ints[i-1])
		}
	}
}

func (a *DenseArrayAttr) sumBefore(i int) (sum int) {
	if a.sums != nil {
		return a.sums[i]
	}
	for _, n := range a.ints[:i] {
		sum += int(n)
	}
	return sum
}

// Elem returns the type of the elements.
func (a *DenseArrayAttr) Elem() Type { return a.elem }

// Len returns the number of elements.
func (a *DenseArrayAttr) Len() int { return len(a.data) / a.size }

// Ints returns the elements of an array of integers, as [IntegerAttr.Int64] would
// but with true as 1. The slice belongs to the attribute.
func (a *DenseArrayAttr) Ints() []int64  { return a.ints }
func (a *DenseArrayAttr) String() string { return attrString(a) }
