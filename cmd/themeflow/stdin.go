package main

import (
	"context"
	"io"
	"sync"
)

// An interruptible reader fails once its context ends, even while its source has nothing to give.
type interruptible struct{ pipe func() *io.PipeReader }

// newInterruptible touches source only when it is first read.
func newInterruptible(ctx context.Context, source io.Reader) interruptible {
	return interruptible{sync.OnceValue(func() *io.PipeReader {
		r, w := io.Pipe()
		context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
		go func() {
			_, err := io.Copy(w, source)
			w.CloseWithError(err)
		}()
		return r
	})}
}

func (r interruptible) Read(p []byte) (int, error) { return r.pipe().Read(p) }
