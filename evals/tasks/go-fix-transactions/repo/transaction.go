package lists

// Transact runs work in a transaction, which may be inside another.
//
// If work returns nil, its changes become part of the enclosing transaction,
// or of the store if there is none. If it returns an error or panics, they are
// undone, and the error or the panic is passed on.
func (s *Store) Transact(work func() error) error {
	s.layers = append(s.layers, layer{})
	err := work()
	changes := s.top()
	s.layers = s.layers[:len(s.layers)-1]
	if err != nil {
		return err
	}
	for name, list := range changes {
		if list == nil {
			delete(s.top(), name)
		} else {
			s.layers[0][name] = list
		}
	}
	return nil
}
