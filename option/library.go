package option

import "reflect"

// Apply settles the struct that options points to, for a function that is called without a command.
func Apply[O any](options *O) error {
	declaration, err := Declare(reflect.TypeFor[O]())
	if err != nil {
		return err
	}
	return declaration.Bind(options).Settle()
}
