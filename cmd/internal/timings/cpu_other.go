//go:build !unix

package main

import (
	"log"
	"time"
)

func processorTime() time.Duration {
	log.Fatal("-cpu needs a Unix system")
	return 0
}
