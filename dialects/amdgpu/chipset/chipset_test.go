package chipset_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/internal/test/oracle"
)

func ExampleParse() {
	v, _ := chipset.Parse("gfx90a")
	fmt.Println(v.Major, v.Minor, v.Stepping, v.Compare(chipset.Version{Major: 11}))
	// Output: 9 0 10 -1
}

func TestParse(t *testing.T) {
	for _, name := range []string{"gfx000", "gfx90a", "gfx942", "gfx1103", "gfx1250"} {
		v, err := chipset.Parse(name)
		require.NoError(t, err)
		assert.Equal(t, name, v.String())
	}
	for _, name := range []string{"", "gfx", "gfx90", "sm_90", "gfx90a:xnack+", "gfx+90a", "gfxa00", "gfx90g"} {
		_, err := chipset.Parse(name)
		assert.EqualError(t, err, "Invalid chipset name: "+name)
	}
}

func ExampleVersion_Has() {
	for _, name := range []string{"gfx90a", "gfx90c"} {
		v, _ := chipset.Parse(name)
		fmt.Println(v, v.Has(chipset.MFMA))
	}
	// Output:
	// gfx90a true
	// gfx90c false
}

func TestAllAreThoseOfLLVM(t *testing.T) {
	_, help, _ := oracle.Try(t, "llc", "", "-mtriple=amdgcn", "-mcpu=help")
	var want, got []string
	for _, match := range regexp.MustCompile(`Select the (gfx\w+) processor`).FindAllStringSubmatch(help, -1) {
		want = append(want, match[1])
	}
	for _, v := range chipset.All() {
		assert.True(t, v.Known())
		got = append(got, v.String())
	}
	assert.ElementsMatch(t, want, got)
	assert.False(t, chipset.Version{}.Known())
}
