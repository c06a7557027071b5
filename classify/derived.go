package classify

// A Derived is something that is worked out from findings only if an output asks for it, and then only once.
type Derived[T any] struct{ compute func(*Findings) T }

// Derive declares one. Keep the result in a package variable. This package writes its own as literals:
// a call would run at start-up, and so keep in the playground's module code that it never uses.
func Derive[T any](compute func(*Findings) T) *Derived[T] { return &Derived[T]{compute} }

// Of returns its value for some findings. Several goroutines may call it at once, and none may change the result.
func (d *Derived[T]) Of(f *Findings) T {
	slot, known := f.derived.Load(d)
	if !known {
		slot, _ = f.derived.LoadOrStore(d, new(once[T]))
	}
	return slot.(*once[T]).get(func() T { return d.compute(f) })
}
