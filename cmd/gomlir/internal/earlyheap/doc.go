// Package earlyheap prepares the memory that the dialects' definitions are about to fill, as page faults are
// a third of a short run. It imports next to nothing, so Go initializes it before the packages that allocate.
package earlyheap
