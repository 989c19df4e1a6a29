package mlir

import (
	"hash/maphash"
	"slices"
	"strings"
)

// A Location says where an op came from. The zero Location is unknown. Locations
// compare with ==, and a position in a file takes no memory of its own.
type Location struct {
	data      *locData
	line, col uint32
}

// LocKind tells the forms of location apart.
type LocKind uint8

// The kinds of location.
const (
	UnknownLoc  LocKind = iota // unknown
	FileLoc                    // "file":line:col, perhaps with an end
	NameLoc                    // "name"(child)
	CallSiteLoc                // callsite(callee at caller)
	FusedLoc                   // fused<metadata>[a, b]
)

// locData is the interned part of a location.
type locData struct {
	node
	locKey
	children []Location
	room     [2]Location // for the children of most
}

type locKey struct {
	kind            LocKind
	ranged          bool
	endLine, endCol uint32
	text            string
	metadata        Attribute
}

func (*locData) String() string { return "" }

func (c *Context) location(key locKey, children ...Location) Location {
	n := node{sum: uint64(key.kind)}
	n.add(key.metadata)
	if key.text != "" {
		n.sum = mix(n.sum, hashString(key.text))
	}
	n.sum = mix(n.sum, uint64(key.endLine)<<32|uint64(key.endCol))
	for _, child := range children {
		n.sum = mix(n.sum, maphash.Comparable(stringSeed, child)) // this reads none of its data
	}
	matches := func(d *locData) bool { return d.locKey == key && slices.Equal(d.children, children) }
	return Location{data: intern(c, n.sum, matches, func() *locData {
		d := &locData{node: n, locKey: key}
		d.text, d.children = strings.Clone(key.text), slices.Clip(append(d.room[:0], children...))
		return d
	})}
}

// FileLoc returns a position in a file. Lines and columns count from 1.
func (c *Context) FileLoc(file string, line, col int) Location {
	return c.location(locKey{kind: FileLoc, text: file}).At(line, col)
}

// At returns another position in the file of l, which [Context.FileLoc] made.
// It is much faster than that method.
func (l Location) At(line, col int) Location { return Location{l.data, uint32(line), uint32(col)} }

// RangeLoc returns the stretch of a file between two positions.
func (c *Context) RangeLoc(file string, line, col, endLine, endCol int) Location {
	if line == endLine && col == endCol {
		return c.FileLoc(file, line, col)
	}
	key := locKey{kind: FileLoc, text: file, ranged: true, endLine: uint32(endLine), endCol: uint32(endCol)}
	return c.location(key).At(line, col)
}

// NameLoc returns child with a name.
func (c *Context) NameLoc(name string, child Location) Location {
	return c.location(locKey{kind: NameLoc, text: name}, child)
}

// CallSiteLoc returns the location of callee when called from caller.
func (c *Context) CallSiteLoc(callee, caller Location) Location {
	return c.location(locKey{kind: CallSiteLoc}, callee, caller)
}

// FusedLoc returns the location of something made from several others. It drops
// unknown and repeated ones, and flattens those fused with the same metadata,
// which may be nil.
func (c *Context) FusedLoc(metadata Attribute, locs ...Location) Location {
	flat := make([]Location, 0, 4)
	var seen map[Location]bool
	add := func(l Location) {
		if len(flat) == longList && seen == nil {
			seen = map[Location]bool{}
			for _, each := range flat {
				seen[each] = true
			}
		}
		if seen[l] || seen == nil && slices.Contains(flat, l) {
			return
		}
		flat = append(flat, l)
		if seen != nil {
			seen[l] = true
		}
	}
	for _, l := range locs {
		if l.Kind() == FusedLoc && l.data.metadata == metadata {
			for _, child := range l.data.children {
				add(child)
			}
		} else if l.data != nil {
			add(l)
		}
	}
	if len(flat) == 0 {
		flat = append(flat, Location{})
	}
	if len(flat) == 1 && metadata == nil {
		return flat[0]
	}
	return c.location(locKey{kind: FusedLoc, metadata: metadata}, flat...)
}

func (l Location) get() *locData {
	if l.data == nil {
		return &unknownLocData
	}
	return l.data
}

var unknownLocData locData

// Kind returns the form of the location.
func (l Location) Kind() LocKind { return l.get().kind }

// Name returns the name of a [NameLoc], or the file of a [FileLoc].
func (l Location) Name() string { return l.get().text }

// Children returns the child of a [NameLoc], the callee and caller of a
// [CallSiteLoc], or the parts of a [FusedLoc]. The slice belongs to the location.
func (l Location) Children() []Location { return l.get().children }

// Metadata returns the metadata of a [FusedLoc], or nil.
func (l Location) Metadata() Attribute { return l.get().metadata }

// A Position is a place in a file.
type Position struct {
	File      string
	Line, Col int
}

// Position returns the first place in a file that the location mentions.
func (l Location) Position() (Position, bool) {
	l, ok := l.Find(func(l Location) bool { return l.Kind() == FileLoc })
	return Position{l.Name(), int(l.line), int(l.col)}, ok
}

// End returns where a [FileLoc] ends, which is where it starts unless it is a range.
func (l Location) End() Position {
	if d := l.get(); d.ranged {
		return Position{d.text, int(d.endLine), int(d.endCol)}
	}
	return Position{l.Name(), int(l.line), int(l.col)}
}

// Find returns the first location that test accepts, among l and those in it.
func (l Location) Find(test func(Location) bool) (Location, bool) {
	s := locSearch{test: test}
	return s.find(l)
}

type locSearch struct {
	test func(Location) bool
	// Locations share parts, so a long search starts to remember its failures.
	failures int
	failed   map[Location]bool
}

func (s *locSearch) find(l Location) (Location, bool) {
	if s.test(l) {
		return l, true
	}
	for _, child := range l.Children() {
		if s.failed[child] {
			continue
		}
		if found, ok := s.find(child); ok {
			return found, true
		}
		s.failures++
		if s.failures == longList {
			s.failed = map[Location]bool{}
		}
		if s.failed != nil {
			s.failed[child] = true
		}
	}
	return Location{}, false
}

func (l Location) String() string { return attrString(l) }
func (Location) foldResult()      {}

func (l Location) head() node {
	d := l.get()
	n := node{sum: mix(seedLocation+d.sum, uint64(l.line)<<32|uint64(l.col)), indirect: true}
	if d.kind != FileLoc {
		n.id = d.id
	}
	return n
}
