package derive

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/derive/internal/fromssa"
	"github.com/gomlir/gomlir/tool/derive/internal/source"
)

const advice = "if no derivative is meant to pass there, put it in a function that is marked //gomlir:inactive"

// explain puts each diagnostic at the user's own line, with the calls that lead there.
func explain(program *source.Program, err error) error {
	faults := diagnosticsIn(err)
	if faults == nil {
		return err
	}
	var explained mlir.Diagnostics
	for _, fault := range faults {
		chain := placesOf(program, fault.Loc)
		for _, note := range fault.Notes {
			if strings.HasSuffix(note.Message, "called from here") || chain == nil {
				chain = append(chain, placesOf(program, note.Loc)...)
			}
		}
		if chain = slices.Compact(chain); chain == nil {
			return err
		}
		d := mlir.Errorf(chain[0], "%s", fault.Message)
		if strings.HasPrefix(d.Message, "a derivative cannot follow") && !strings.Contains(d.Message, ": ") {
			d.Message += ": " + advice
		}
		for _, caller := range chain[1:] {
			_ = d.Notef(caller, "reached from here")
		}
		if !slices.ContainsFunc(explained, func(other *mlir.Diagnostic) bool { return sameLine(other.Loc, d.Loc) }) {
			explained = append(explained, d)
		}
	}
	return explained
}

func sameLine(a, b mlir.Location) bool {
	x, _ := a.Position()
	y, _ := b.Position()
	return x.File == y.File && x.Line == y.Line
}

func diagnosticsIn(err error) (all mlir.Diagnostics) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			all = append(all, diagnosticsIn(each)...)
		}
		return all
	}
	if list, ok := errors.AsType[mlir.Diagnostics](err); ok {
		return list
	}
	one, _ := errors.AsType[*mlir.Diagnostic](err)
	return mlir.Maybe(one)
}

// placesOf returns the lines outside the standard library that a location has, from the innermost call outwards.
// Their files have paths that can be opened.
func placesOf(program *source.Program, loc mlir.Location) (places []mlir.Location) {
	if loc.Kind() == mlir.CallSiteLoc {
		for _, child := range loc.Children() {
			if places == nil || child.Kind() != mlir.NameLoc || child.Name() != fromssa.EntryPlace {
				places = append(places, placesOf(program, child)...)
			}
		}
		return places
	}
	at, ok := loc.Position()
	path, standard := program.File(at.File)
	if !ok || standard || path == "" {
		return nil
	}
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return []mlir.Location{program.IR.FileLoc(path, at.Line, at.Col)}
}
