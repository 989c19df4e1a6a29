package gen

import (
	"context"
	"go/scanner"
	"go/token"
	"slices"
)

// Stale returns an error for each generated file of one package whose code is not what [Run] would write. Comments
// do not count. A package passes if it has no generated files, or lies in a module that is not being worked on.
func Stale(ctx context.Context, dir, pattern string) error {
	packages, err := listPackages(ctx, dir, []string{pattern})
	if err != nil {
		return err
	}
	i := slices.IndexFunc(packages.ordered, func(p *goPackage) bool { return !p.DepOnly && p.Module.Main && p.ImportPath != mlirPath })
	if i < 0 {
		return nil
	}
	p := packages.ordered[i]
	old, err := p.generatedFiles()
	if len(old) == 0 {
		return err
	}
	files, err := packages.generate(ctx, p)
	if err != nil {
		return err
	}
	for name, text := range files {
		if slices.Equal(tokens(text), tokens(old[name])) {
			files[name] = old[name]
		}
	}
	return update(p.Dir, old, files, true)
}

func tokens(source []byte) (all []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for {
		_, kind, text := s.Scan()
		if kind == token.EOF {
			return all
		}
		all = append(all, kind.String()+text)
	}
}
