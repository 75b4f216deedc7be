package client

// relay passes on what a client puts in a channel, on a goroutine of its own.
type relay struct {
	flushes chan chan struct{}
	closed  chan struct{}
}

func startRelay[T any](from <-chan T, pass func(T)) *relay {
	r := &relay{flushes: make(chan chan struct{}), closed: make(chan struct{})}
	go func() {
		defer close(r.closed)
		for {
			select {
			case item, open := <-from:
				if !open {
					return
				}
				pass(item)
			case flushed := <-r.flushes:
				for range len(from) {
					// The client may be emptying the channel too, as it closes.
					if item, open := <-from; open {
						pass(item)
					}
				}
				close(flushed)
			}
		}
	}()
	return r
}

// flush returns once all that had been put in the channel is passed on.
func (r *relay) flush() {
	flushed := make(chan struct{})
	select {
	case r.flushes <- flushed:
		<-flushed
	case <-r.closed:
	}
}
