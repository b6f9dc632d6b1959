package urlscan

// A MultiMap maps each string to a list of values. It is for tables in which most lookups fail: it rejects a key
// without hashing it unless a stored key has the same first byte and length. The zero value is empty.
type MultiMap[Value any] struct {
	values             map[string][]Value
	lengthsByFirstByte [256]uint32 // bit sets of the key lengths, modulo 32
}

// Add appends value to the list of key.
func (m *MultiMap[Value]) Add(key string, value Value) {
	if m.values == nil {
		m.values = map[string][]Value{}
	}
	m.values[key] = append(m.values[key], value)
	if key != "" {
		m.lengthsByFirstByte[key[0]] |= 1 << (len(key) % 32)
	}
}

// Get returns the values of key in the order in which they were added, or nil.
func (m *MultiMap[Value]) Get(key string) []Value {
	if key != "" && m.lengthsByFirstByte[key[0]]&(1<<(len(key)%32)) == 0 {
		return nil
	}
	return m.values[key]
}
