package mlir

import (
	"errors"
	"fmt"
	"strings"
)

// Severity says how serious a diagnostic is.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
	Remark
	Note
)

func (s Severity) String() string { return [...]string{"error", "warning", "remark", "note"}[s] }

// A Diagnostic is a message about a place in the IR or in its text.
type Diagnostic struct {
	Severity Severity
	Loc      Location
	Message  string
	Notes    []*Diagnostic
}

// Errorf returns an error at a location.
func Errorf(loc Location, format string, args ...any) *Diagnostic {
	return &Diagnostic{Loc: loc, Message: fmt.Sprintf(format, args...)}
}

// Errorf returns an error at the op, whose message starts with the op's name.
func (op *Op) Errorf(format string, args ...any) *Diagnostic {
	return Errorf(op.Origin(), "'%s' op %s", op.Name(), fmt.Sprintf(format, args...))
}

// Notef adds a note to d and returns d.
func (d *Diagnostic) Notef(loc Location, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, &Diagnostic{Severity: Note, Loc: loc, Message: fmt.Sprintf(format, args...)})
	return d
}

// Error returns "file:line:col: error: message", and a line for each note.
func (d *Diagnostic) Error() string {
	at, ok := d.Loc.Position()
	if !ok {
		at.File = "<unknown>"
	}
	text := fmt.Sprintf("%s:%d:%d: %s: %s", at.File, at.Line, at.Col, d.Severity, d.Message)
	for _, note := range d.Notes {
		text += "\n" + note.Error()
	}
	return text
}

// Diagnostics is several diagnostics as one error.
type Diagnostics []*Diagnostic

func (ds Diagnostics) Error() string {
	lines := make([]string, len(ds))
	for i, d := range ds {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns the diagnostics, for [errors.As].
func (ds Diagnostics) Unwrap() []error {
	errs := make([]error, len(ds))
	for i, d := range ds {
		errs[i] = d
	}
	return errs
}

// Err returns ds, or nil if it is empty.
func (ds Diagnostics) Err() error {
	if len(ds) == 0 {
		return nil
	}
	return ds
}

// DiagnosticsOf returns the diagnostics in err. An error that holds none becomes
// one at op, or at no location if op is nil.
func DiagnosticsOf(err error, op *Op) Diagnostics {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var all Diagnostics
		for _, each := range joined.Unwrap() {
			all = append(all, DiagnosticsOf(each, op)...)
		}
		return all
	}
	if ds, ok := errors.AsType[Diagnostics](err); ok {
		return ds
	}
	switch d, ok := errors.AsType[*Diagnostic](err); {
	case err == nil:
		return nil
	case ok:
		return Diagnostics{d}
	case op != nil:
		return Diagnostics{op.Errorf("%v", err)}
	}
	return Diagnostics{{Message: err.Error()}}
}

// Report hands a warning or a remark to the context's [OnDiagnostic] function, if
// it has one. Errors are returned instead.
func (c *Context) Report(d *Diagnostic) {
	if c.handler != nil {
		c.reporting.Lock()
		defer c.reporting.Unlock()
		c.handler(d)
	}
}
