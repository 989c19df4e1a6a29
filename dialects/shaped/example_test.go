package shaped_test

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/shaped"
)

func ExampleSlice_CheckBounds() {
	everyOther := shaped.Slice{Offsets: shaped.Consts(1), Sizes: shaped.Consts(4), Strides: shaped.Consts(2)}
	fmt.Println(everyOther.CheckBounds([]int64{8}))
	fmt.Println(everyOther.CheckBounds([]int64{7}))
	// Output:
	// <nil>
	// reaches 7 in dimension 0, whose size is 7
}

func ExampleGroups_Collapse() {
	fmt.Println(shaped.Groups{{0, 1}, {2}}.Collapse([]int64{2, 3, 4}))
	// Output: [6 4]
}

func ExampleDropped() {
	dropped, _ := shaped.Dropped([]int64{1, 4, 1}, []int64{1, 4})
	fmt.Println(dropped, shaped.Kept([]string{"i", "j", "k"}, dropped))
	// Output: [false false true] [i j]
}
