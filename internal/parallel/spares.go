package parallel

import "sync"

// Spares hands the results that have been merged back to the workers, so that
// their memory is used again. The zero value is empty.
type Spares[T any] struct{ pool sync.Pool }

// Get returns a value that was put back, or a new one.
func (s *Spares[T]) Get() *T {
	if spare, found := s.pool.Get().(*T); found {
		return spare
	}
	return new(T)
}

// Put takes a value that is no longer in use.
func (s *Spares[T]) Put(spare *T) { s.pool.Put(spare) }
