// Package earlyheap prepares the memory that the dialects' definitions are about to fill. Page faults are
// a third of a short run, and one huge page saves hundreds of them.
//
// It imports next to nothing, so Go initializes it before the packages that allocate.
package earlyheap
