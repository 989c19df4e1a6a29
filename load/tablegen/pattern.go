package tablegen

import (
	"regexp"
	"sync"
)

// A pattern is a regular expression that is compiled on first use, to keep it out of every program's start-up.
type pattern func() *regexp.Regexp

func lazy(expr string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
