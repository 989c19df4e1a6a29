package mlir

import (
	"reflect"
	"runtime"
	"strings"
)

// Origin returns the op's location for a message. For an op that a program built without giving it one, that is the
// line of Go that built it. It is no part of the IR: [Op.Loc] stays unknown, and so does the op's text.
func (op *Op) Origin() Location {
	pc := op.loc.callerPC()
	if pc == 0 {
		return op.loc
	}
	frames := runtime.CallersFrames([]uintptr{pc})
	frame, _ := frames.Next()
	return op.Context().FileLoc(frame.File, frame.Line, 1)
}

// An unknown location has no use for its line and column, so inside an op they hold a program counter.
func unknownAt(pc uintptr) Location { return Location{line: uint32(uint64(pc) >> 32), col: uint32(pc)} }

func (l Location) callerPC() uintptr {
	if l.data != nil {
		return 0
	}
	return uintptr(uint64(l.line)<<32 | uint64(l.col))
}

// callers finds the user's line among the callers of a builder.
type callers struct {
	// maker is the caller of NewBuilder. The builders that gomlir makes for itself do not pay for a look at the stack.
	maker uintptr
	users map[uintptr]bool
}

// maxCallers is how far below the user's line a builder may be: helpers call generated builders, which call it.
const maxCallers = 8

// locate returns an unknown location that remembers the user's line, if there is one.
func (c *callers) locate() Location {
	if c.maker == 0 {
		return Location{}
	}
	if !c.isUsers(c.maker) {
		c.maker = 0
		return Location{}
	}
	// Walking the stack is the cost, and the line is nearly always among the first few.
	const ownFrames = 3 // Callers, locate and Build
	var room [maxCallers]uintptr
	for _, n := range [...]int{3, maxCallers} {
		for _, pc := range room[:runtime.Callers(ownFrames, room[:n])] {
			if c.isUsers(pc) {
				return unknownAt(pc)
			}
		}
	}
	return Location{}
}

func (c *callers) isUsers(pc uintptr) bool {
	users, known := c.users[pc]
	if !known {
		frames := runtime.CallersFrames([]uintptr{pc})
		frame, _ := frames.Next()
		module := strings.TrimSuffix(reflect.TypeFor[Op]().PkgPath(), "mlir")
		gomlirs := strings.HasPrefix(frame.Function, module) && !strings.HasSuffix(frame.File, "_test.go")
		users = !gomlirs && !strings.HasSuffix(frame.File, "_gen.go")
		if c.users == nil {
			c.users = map[uintptr]bool{}
		}
		c.users[pc] = users
	}
	return users
}
