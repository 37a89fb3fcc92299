package magic

import "reflect"

// A slab hands out small slices from one allocation, since a cast makes half a
// dozen and would spend a third of its time in the allocator. Nothing that is held is
// handed out again, so each slice is its holder's own; it only keeps its slab alive.
type slab[T any] []T

// slabItems is more than most casts take of anything.
const slabItems = 16

// size is how many items fill a slab: 4 KB, less the allocator's header.
func (*slab[T]) size() int { return (4096 - 8) / int(reflect.TypeFor[T]().Size()) }

// take returns n items to overwrite, with no spare capacity, or nil for none.
func (s *slab[T]) take(n int) []T {
	switch {
	case n == 0:
		return nil
	case n <= len(*s):
	case n > s.size()/2:
		return make([]T, n)
	default:
		*s = make([]T, s.size())
	}
	items := (*s)[:n:n]
	*s = (*s)[n:]
	return items
}

// mark returns the slab as it is, with room for the slices of a path through the dice. Whoever knows that
// those are no longer held may set the slab back to its mark, and hand them out again.
func (s *slab[T]) mark() slab[T] {
	if len(*s) < 2*slabItems {
		*s = make([]T, 12*slabItems)
	}
	return *s
}

func (s *slab[T]) copy(items []T) []T {
	if len(items) == 0 {
		return nil
	}
	own := s.take(len(items))
	copy(own, items)
	return own
}

// room is where the states of the next path through the dice will be put.
type room struct {
	pools      slab[Pool]
	conditions slab[Condition]
}

func (c *Cast) room() room { return room{c.slabs.pools.mark(), c.slabs.conditions.mark()} }

// recycle gives the next path the room of the last, unless any of that one's states is kept. Most are not.
func (c *Cast) recycle(r *room, kept bool) {
	if kept {
		*r = c.room()
	} else {
		c.slabs.pools, c.slabs.conditions = r.pools, r.conditions
	}
}
