package autodiff

// Threads that share memory have a reverse sweep in which everything happens in the opposite order: each [Sync] is
// mirrored. Several threads may read one place at once, and so they add to its shadow atomically.

// threads is what a program knows of those that run it.
type threads struct {
	// forks has the rule for each function that is the body of one.
	forks map[*function]Fork
	syncs map[*node]Sync
	// concurrent holds the functions that several threads may run at once, and contended their ops that may meet at a shadow.
	concurrent map[*function]bool
	contended  map[*node]bool
}
