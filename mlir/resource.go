package mlir

import (
	"slices"
	"strconv"
)

// A Resource is a named blob of bytes, written after the IR that refers to it.
type Resource struct {
	name string
	// Data is the blob, and Align its alignment in bytes. Align is 0 while the
	// resource has no blob.
	Data  string
	Align uint32
}

// Name returns the resource's name, which is unique in its context.
func (r *Resource) Name() string { return r.name }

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

type resources struct {
	byName map[string]*Resource
	opaque []OpaqueResource
}

// NewResource returns a resource without a blob. If the name is taken it gets a suffix.
func (c *Context) NewResource(name string) *Resource {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.resources.byName == nil {
		c.resources.byName = map[string]*Resource{}
	}
	r := &Resource{name: name}
	for i := 1; c.resources.byName[r.name] != nil; i++ {
		r.name = name + "_" + strconv.Itoa(i)
	}
	c.resources.byName[r.name] = r
	return r
}

// KeepResources adds entries to [Context.OpaqueResources], in place of any with the same names.
func (c *Context) KeepResources(entries []OpaqueResource) {
	c.mu.Lock()
	defer c.mu.Unlock()
	replaced := map[OpaqueResource]bool{}
	for _, e := range entries {
		replaced[OpaqueResource{e.External, e.Owner, e.Key, ""}] = true
	}
	c.resources.opaque = append(slices.DeleteFunc(c.resources.opaque, func(e OpaqueResource) bool {
		return replaced[OpaqueResource{e.External, e.Owner, e.Key, ""}]
	}), entries...)
}

// OpaqueResources returns the entries that are printed after every top-level op of the context.
func (c *Context) OpaqueResources() []OpaqueResource {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.resources.opaque)
}

// A ResourceAttr is a constant of a shaped type whose data is a resource, such as
// dense_resource<weights> : tensor<8xf32>.
type ResourceAttr struct {
	elements
	resource *Resource
}

// ResourceAttr returns the constant of type t whose data is r.
func (c *Context) ResourceAttr(t ShapedType, r *Resource) *ResourceAttr {
	n := newNode(hashString(r.name), t)
	n.indirect = true
	return intern(c, n.sum, func(a *ResourceAttr) bool { return a.typ == t && a.resource == r },
		func() *ResourceAttr { return &ResourceAttr{elements{n, t}, r} })
}

// Resource returns the resource that holds the data.
func (a *ResourceAttr) Resource() *Resource { return a.resource }
func (a *ResourceAttr) String() string      { return attrString(a) }
