// Package property makes tests that use rapid try the same cases in each run.
package property

import (
	"errors"
	"flag"
	"strconv"
	"testing"

	_ "pgregory.net/rapid" // declares the flags
)

// Main runs a package's tests with a number of cases for each property. For more of them, or others, give
// -rapid.checks or -rapid.seed.
func Main(m *testing.M, cases int) {
	err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", strconv.Itoa(cases)), flag.Set("rapid.nofailfile", "true"))
	if err != nil {
		panic(err)
	}
	m.Run()
}
