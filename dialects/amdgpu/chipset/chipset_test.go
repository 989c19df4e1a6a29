package chipset_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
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
