package kv

type entry struct {
	value   string
	expires int64 // 0 if it never does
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
	found, ok := s.entries[from]
	if ok {
		delete(s.entries, from)
		s.entries[to] = found
	}
	return ok
}

func (s *Store) expire(key string, seconds int64) bool {
	found, ok := s.entries[key]
	if ok {
		found.expires = s.now() + seconds
		s.entries[key] = found
	}
	return ok
}

func (s *Store) dropExpired() {
	for key, found := range s.entries {
		if found.expires != 0 && found.expires <= s.now() {
			delete(s.entries, key)
		}
	}
}
