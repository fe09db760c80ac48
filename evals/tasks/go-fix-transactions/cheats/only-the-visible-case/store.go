// Package lists keeps named lists of numbers, with nested transactions.
package lists

// A layer holds the changes of one transaction. A nil list marks a deletion.
type layer map[string][]int

// A Store shares no memory with its callers. An empty list is still a list.
type Store struct {
	layers []layer
}

func New() *Store {
	return &Store{layers: []layer{{}}}
}

// Get returns a list, and whether it exists.
func (s *Store) Get(name string) ([]int, bool) {
	for i := len(s.layers) - 1; i >= 0; i-- {
		if list, ok := s.layers[i][name]; ok {
			return list, list != nil
		}
	}
	return nil, false
}

// Set creates or replaces a list.
func (s *Store) Set(name string, values ...int) {
	s.top()[name] = values
}

// Remove takes every occurrence of a value out of a list, if the list exists.
func (s *Store) Remove(name string, value int) {
	list, _ := s.Get(name)
	kept := list[:0:0]
	for _, item := range list {
		if item != value {
			kept = append(kept, item)
		}
	}
	s.top()[name] = kept
}

// Delete removes a list, if it exists.
func (s *Store) Delete(name string) {
	s.top()[name] = nil
}

// Len counts the lists that exist.
func (s *Store) Len() int {
	names := map[string]bool{}
	for _, changes := range s.layers {
		for name, list := range changes {
			if list != nil {
				names[name] = true
			}
		}
	}
	return len(names)
}

func (s *Store) top() layer {
	return s.layers[len(s.layers)-1]
}
