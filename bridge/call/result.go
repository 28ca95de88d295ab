package call

// A Result is what a call gives the model: masked, and cut to its limit.
type Result struct {
	// Text is the body, a status line, or what went wrong. It is empty for an
	// image or audio.
	Text string
	// File says that Text is a file's own bytes.
	File bool
	// Data is a binary body that is passed on, of type MediaType.
	Data      []byte
	MediaType string
	// Notes say what was cut, and what the API's headers add.
	Notes []string

	IsError bool
	// Err is an *Error if IsError is set, and nil otherwise.
	Err error
}
