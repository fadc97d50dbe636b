// Package progress lets long work say how far it is, without knowing who watches.
package progress

import "context"

// A Task is one stage of work. Its methods may be called from any goroutine.
type Task interface {
	// Add records that n more units are done.
	Add(n int64)
	// Done ends the task, finished or not.
	Done()
}

// A Watcher is told of each task as it starts, on any goroutine, since tasks overlap. A total of 0 means unknown.
type Watcher func(name string, total int64) Task

type watcherKey struct{}

// Watch returns a context whose tasks go to watcher. A nil watcher hides them.
func Watch(ctx context.Context, watcher Watcher) context.Context {
	return context.WithValue(ctx, watcherKey{}, watcher)
}

// Start begins a task of total units.
func Start(ctx context.Context, name string, total int64) Task {
	if watcher, _ := ctx.Value(watcherKey{}).(Watcher); watcher != nil {
		return watcher(name, total)
	}
	return unwatched{}
}

type unwatched struct{}

func (unwatched) Add(int64) {}
func (unwatched) Done()     {}
