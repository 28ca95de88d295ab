// Package sandbox runs JavaScript in a child process of this binary. The child
// has an empty environment and nothing but its pipes, so no credential is ever in
// its memory, and killing it stops any script.
package sandbox

// The sandbox's limits.
const (
	MaxMemory = 256 << 20
	// MaxMessage bounds a call's arguments, and what a script returns.
	MaxMessage = 32 << 20
	// maxLog bounds all that a script logs.
	maxLog = 64 << 10
)

// A Program is a script with what it is given.
type Program struct {
	// Source is the body of an async function, and Args the JSON of its global args.
	Source, Args string
	// Writes makes items read every page before it yields.
	Writes bool
}

// A Kind says what a message or a reply holds.
type Kind string

// A script sends Call, Items and Log, and ends with one of the others. A reply is
// JSON, Text or Throw.
const (
	Call  Kind = "call"
	Items Kind = "items"
	Log   Kind = "log"
	JSON  Kind = "json"
	Text  Kind = "text"
	Throw Kind = "throw"
)

// A Message comes from a script.
type Message struct {
	Kind Kind
	// Number is the id of a Call or Items, and the line of a Throw.
	Number int
	// Name is that of the tool, or of the error that was thrown.
	Name string
	// Text is the arguments as JSON, the value or the message.
	Text string
	// Walk is the same for all the pages of one use of items.
	Walk int
	// Unset names an argument, or a key in one, that was undefined.
	Unset string
}

// A Reply answers a Call or Items.
type Reply struct {
	ID   int
	Kind Kind
	Text string
	// More says that Items has another page, and Status is that of a failure.
	More   bool
	Status int
}
