package mlir

import (
	"slices"
	"strings"
	"sync"
)

// A Resource is a named blob of bytes, written after the IR that refers to it.
type Resource struct {
	name string
	// Data is the blob, and Align its alignment in bytes. Align is 0 while the
	// resource has no blob.
	Data  string
	Align uint32

	// The resource keeps its attributes in place of the context, so that the blob is freed with the IR.
	mu    sync.Mutex
	attrs map[ShapedType]*ResourceAttr
	// holders has the arrays and dictionaries in which this is the first resource, by their hashes.
	holders map[uint64][]Attribute
}

// Name returns the resource's name. Where two of one name are printed together, the later gets a suffix.
func (r *Resource) Name() string { return r.name }

// NewResource returns a resource without a blob.
func (*Context) NewResource(name string) *Resource { return &Resource{name: strings.Clone(name)} }

// An OpaqueResource is an entry of a file's resource sections that belongs to
// another tool or to an unknown dialect. It is printed back as it was read.
type OpaqueResource struct {
	// External tells external_resources from dialect_resources.
	External bool
	// Owner and Key are the entry's group and name.
	Owner, Key string
	// Value is the entry's text.
	Value string
}

// OpaqueResources returns the entries that are printed after op if it has no parent. The parser gives those
// of a file to its top-level op, and a clone has them too.
func (op *Op) OpaqueResources() []OpaqueResource {
	if op.control == nil || op.control.resources == nil {
		return nil
	}
	return *op.control.resources
}

// SetOpaqueResources replaces [Op.OpaqueResources].
func (op *Op) SetOpaqueResources(entries []OpaqueResource) {
	if op.control == nil {
		op.control = new(control)
	}
	own := slices.Clone(entries)
	op.control.resources = &own
}

// A ResourceAttr is a constant of a shaped type whose data is a resource, such as
// dense_resource<weights> : tensor<8xf32>.
type ResourceAttr struct {
	elements
	resource *Resource
}

// ResourceAttr returns the constant of type t whose data is r.
func (c *Context) ResourceAttr(t ShapedType, r *Resource) *ResourceAttr {
	r.mu.Lock()
	defer r.mu.Unlock()
	a := r.attrs[t]
	if a == nil {
		id := ID(c.attrIDs.Add(1))
		n := newNode(mix(hashString(r.name), uint64(id)), t)
		n.id, n.indirect, n.hasBlob = id, true, true
		a = &ResourceAttr{elements{n, t}, r}
		if r.attrs == nil {
			r.attrs = map[ShapedType]*ResourceAttr{}
		}
		r.attrs[t] = a
	}
	return a
}

// Resource returns the resource that holds the data.
func (a *ResourceAttr) Resource() *Resource { return a.resource }
func (a *ResourceAttr) String() string      { return attrString(a) }

// firstResource looks into arrays and dictionaries. It returns nil if a has no resource, or the first is in anything else.
func firstResource(a Attribute) *Resource {
	hasBlob := func(a Attribute) bool { return a != nil && a.head().hasBlob }
	for hasBlob(a) {
		switch holder := a.(type) {
		case *ResourceAttr:
			return holder.resource
		case *ArrayAttr:
			a = holder.elems[slices.IndexFunc(holder.elems, hasBlob)]
		case *DictAttr:
			a = holder.entries[slices.IndexFunc(holder.entries, func(e NamedAttr) bool { return hasBlob(e.Value) })].Value
		default:
			return nil
		}
	}
	return nil
}

// internHolder is intern for an array or dictionary. One that holds a resource stays with that, and not with the context.
func internHolder[T internable](c *Context, n node, matches func(T) bool, create func() T) T {
	if !n.hasBlob {
		return intern(c, n.sum, matches, create)
	}
	fresh := create()
	r := firstResource(fresh)
	if r == nil {
		return intern(c, n.sum, matches, create)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, holder := range r.holders[n.sum] {
		if found, ok := holder.(T); ok && matches(found) {
			return found
		}
	}
	if r.holders == nil {
		r.holders = map[uint64][]Attribute{}
	}
	fresh.identify(ID(c.attrIDs.Add(1)))
	r.holders[n.sum] = append(r.holders[n.sum], fresh)
	return fresh
}
