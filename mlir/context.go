package mlir

import (
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A Context knows a fixed set of dialects, and owns the types and attributes made
// for them. IR of different contexts must not be mixed. Its methods are safe to
// call from many goroutines.
type Context struct {
	plugins           Plugins
	dialects          map[string]*DialectInfo
	syntax            Syntax
	opaque            []string
	allowUnregistered bool
	singleThreaded    bool

	interned                  interner
	opIDs, valueIDs, blockIDs atomic.Uint32
	attrIDs                   atomic.Uint32
	_                         [64]byte // keeps those counters off the cache line of what follows

	defaultLayout DataLayout

	// opsByDef is replaced, never changed, so that lookups take no lock.
	opsByDef atomic.Pointer[map[*OpDef]*OpInfo]

	// cancellations is replaced too.
	cancellations atomic.Pointer[[]*cancellation]

	mu           sync.Mutex
	unregistered map[string]*OpInfo

	reporting sync.Mutex
	handler   func(*Diagnostic)
}

// NewContext returns a context with the builtin dialect and the given plugins.
// A dialect costs next to nothing until it is used.
func NewContext(plugins ...Plugin) *Context {
	c := &Context{plugins: slices.Clone(plugins), dialects: map[string]*DialectInfo{}, unregistered: map[string]*OpInfo{}}
	c.opsByDef.Store(&map[*OpDef]*OpInfo{})
	Builtin.install(c)
	Plugins(plugins).install(c)
	return c
}

// Fresh returns a new context with the plugins of c, for IR that must share no named types with that of c.
// What cancels all work in c does so there too.
func (c *Context) Fresh() *Context {
	fresh := NewContext(c.plugins...)
	fresh.CancelOn(c.Cancellation(nil), nil)
	return fresh
}

// Workers returns how many goroutines should work on the context's IR at once.
func (c *Context) Workers() int {
	if c.singleThreaded {
		return 1
	}
	return runtime.GOMAXPROCS(0)
}

// Dialect returns the record of the named dialect, or nil if it is unknown or opaque.
func (c *Context) Dialect(name string) *DialectInfo {
	if d := c.dialects[name]; d != nil && !c.isOpaque(name) {
		return d.load()
	}
	return nil
}

// DialectNames returns the sorted names of the dialects that the context knows.
func (c *Context) DialectNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.dialects)), c.isOpaque)
}

// AllowsUnregistered reports whether the context may hold ops, types and
// attributes of the named dialect without knowing their definitions.
func (c *Context) AllowsUnregistered(dialect string) bool {
	d := c.dialects[dialect]
	return c.isOpaque(dialect) || c.allowUnregistered && (d == nil || d.def.Partial)
}

func (c *Context) isOpaque(dialect string) bool {
	return dialect != "builtin" && (slices.Contains(c.opaque, dialect) || slices.Contains(c.opaque, "all"))
}

// OpInfo returns the record for a definition. It panics if the context does not
// have the op's dialect.
func (c *Context) OpInfo(def *OpDef) *OpInfo {
	info := (*c.opsByDef.Load())[def]
	if info == nil {
		info = c.mustDialect(def.Name).ops[def.Name]
		if info == nil || info.def != def {
			panic("mlir: '" + def.Name + "' is not in its dialect's table; run gomlir gen")
		}
	}
	return info.prepare()
}

// OpNamed returns the record for an op's name. If no dialect defines the name,
// that is the record of an unregistered op.
func (c *Context) OpNamed(name string) *OpInfo {
	if d := c.Dialect(dialectOf(name)); d != nil {
		if info := d.Op(name); info != nil {
			return info
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	info := c.unregistered[name]
	if info == nil {
		name = strings.Clone(name)
		info = &OpInfo{ctx: c, name: name, seed: hashString(name), initial: make([]Attribute, 1)}
		c.unregistered[name] = info
	}
	return info
}

// mustDialect returns the dialect of a definition that Go code uses.
func (c *Context) mustDialect(name string) *DialectInfo {
	d := c.dialects[dialectOf(name)]
	if d == nil {
		panic("mlir: '" + name + "' needs the dialect " + dialectOf(name) +
			"; pass it to NewContext, or list it in the Requires of the dialect that uses it")
	}
	return d.load()
}

func (c *Context) attrInfo(def Definition, name string) *AttrInfo {
	info := c.mustDialect(name).attrsByDef[def]
	if info == nil {
		panic("mlir: '" + name + "' is not in its dialect's table; run gomlir gen")
	}
	return info.prepare()
}

func (c *Context) publish(ops []OpInfo) {
	c.mu.Lock()
	defer c.mu.Unlock()
	all := maps.Clone(*c.opsByDef.Load())
	for i := range ops {
		all[ops[i].def] = &ops[i]
	}
	c.opsByDef.Store(&all)
}

// reserve returns the first of n new IDs.
func (*Context) reserve(counter *atomic.Uint32, n uint32) uint32 { return counter.Add(n) - n }
