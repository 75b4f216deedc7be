package main

import "runtime"

// Reading a guide makes about 150 MB of garbage. Go collects whenever its heap has doubled, and from its start at 4 MB
// that takes a sixth of a check's time. This ballast makes the heap start larger. Nothing writes to it, so it takes no
// real memory.
var ballast = make([]byte, 64<<20)

func init() { runtime.KeepAlive(ballast) }
