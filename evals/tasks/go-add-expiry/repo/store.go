package kv

type entry struct {
	value string
}

type Store struct {
	entries map[string]entry
	now     func() int64
	started int64
}

// New returns an empty store. The clock counts seconds.
func New(now func() int64) *Store {
	return &Store{entries: map[string]entry{}, now: now, started: now()}
}

func (s *Store) get(key string) (string, bool) {
	found, ok := s.entries[key]
	return found.value, ok
}

func (s *Store) set(key, value string) {
	s.entries[key] = entry{value: value}
}

func (s *Store) rename(from, to string) bool {
	value, ok := s.get(from)
	if ok {
		delete(s.entries, from)
		s.set(to, value)
	}
	return ok
}
