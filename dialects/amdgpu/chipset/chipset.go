// Package chipset names AMD GPUs, and says what each of them can do.
package chipset

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// A Version is a processor such as gfx90a, which is 9.0.10.
type Version struct {
	Major, Minor, Stepping int
}

// Parse reads "gfx", a decimal major version, and one hexadecimal digit each for the minor version and the stepping.
func Parse(name string) (Version, error) {
	if digits, ok := strings.CutPrefix(name, "gfx"); ok && len(digits) >= 3 {
		major, majorErr := strconv.ParseUint(digits[:len(digits)-2], 10, 16)
		rest, restErr := strconv.ParseUint(digits[len(digits)-2:], 16, 8)
		if majorErr == nil && restErr == nil {
			return Version{int(major), int(rest >> 4), int(rest & 15)}, nil
		}
	}
	return Version{}, fmt.Errorf("Invalid chipset name: %s", name) //nolint:staticcheck // MLIR's wording, which tests match
}

// String returns the name that [Parse] reads.
func (v Version) String() string { return fmt.Sprintf("gfx%d%x%x", v.Major, v.Minor, v.Stepping) }

// Compare returns -1, 0 or 1 as v is older than, the same as or newer than other.
func (v Version) Compare(other Version) int {
	return cmp.Or(cmp.Compare(v.Major, other.Major), cmp.Compare(v.Minor, other.Minor), cmp.Compare(v.Stepping, other.Stepping))
}

// Option is the option "chipset" of the passes that depend on the processor.
var Option = pass.String("chipset", "gfx000", "the processor to compile for, such as gfx90a")

// Of returns the value of [Option] in a run, or an error at the run's op.
func Of(r *pass.Run) (Version, error) {
	v, err := Parse(Option.Get(r))
	if err != nil {
		return v, mlir.Errorf(r.Op.Loc(), "%v", err)
	}
	return v, nil
}

// KnownOf is [Of] for a pass that needs the chip's features. It accepts only [All] and the default.
func KnownOf(r *pass.Run) (Version, error) {
	v, err := Of(r)
	if err == nil && !v.Known() && v != (Version{}) {
		return v, r.Op.Errorf("cannot be lowered for the unknown chipset %s: give one such as chipset=gfx90a", v)
	}
	return v, err
}
