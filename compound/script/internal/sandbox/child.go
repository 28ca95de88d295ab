package sandbox

import (
	_ "embed"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"modernc.org/quickjs"

	"github.com/logosmcp/logos-mcp/openapi/clip"
)

//go:embed prelude.js
var prelude string

// init takes over a process that was started as a sandbox, so that no program which
// uses the bridge needs a hook in its main.
func init() {
	if len(os.Args) != 1 || os.Args[0] != childName {
		return
	}
	limitMemory()
	debug.SetMaxStack(MaxMemory)
	go func() {
		_, _ = io.Copy(io.Discard, os.Stderr) // It is the lifeline.
		os.Exit(1)
	}()
	c := &child{replies: gob.NewDecoder(os.Stdin), messages: gob.NewEncoder(os.Stdout)}
	ending, err := c.run()
	if err != nil {
		ending = Message{Kind: Throw, Text: err.Error()}
	}
	_ = c.messages.Encode(ending)
	os.Exit(0)
}

// A child is the inside of a sandbox.
type child struct {
	replies  *gob.Decoder
	messages *gob.Encoder

	// unanswered counts the calls that await a reply, and logged the bytes of log.
	unanswered, logged int
	ending             Message
}

// run returns how the script ended. Calls that it made without waiting for them
// are seen to their end too, unless it fails.
func (c *child) run() (Message, error) {
	var program Program
	if err := c.replies.Decode(&program); err != nil {
		return Message{}, err
	}
	vm, err := c.newEngine()
	if err != nil {
		return Message{}, err
	}
	_, err = vm.Call("bridgeStart", program.Source, program.Args, program.Writes)
	for err == nil {
		if err := runJobs(vm); err != nil {
			return Message{}, err
		}
		if c.ending.Kind == Throw || c.ending.Kind != "" && c.unanswered == 0 {
			return c.ending, nil
		}
		if c.unanswered == 0 {
			return Message{}, errors.New("it awaits a promise that nothing can settle")
		}
		err = c.deliverReply(vm)
	}
	return Message{}, err
}

func (c *child) newEngine() (*quickjs.VM, error) {
	vm, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	vm.SetMemoryLimit(MaxMemory)
	vm.SetCanBlock(false)
	err = errors.Join(
		vm.RegisterHostFunc("bridgePost", c.post),
		vm.RegisterHostFunc("toBase64", toBase64),
		vm.RegisterHostFunc("fromBase64", fromBase64),
	)
	if err != nil {
		return nil, err
	}
	_, err = vm.Eval(prelude, quickjs.EvalGlobal)
	return vm, err
}

// runJobs lets the script go on until it can only wait.
func runJobs(vm *quickjs.VM) error {
	for {
		ran, err := vm.ExecutePendingJobs()
		if ran == 0 || err != nil {
			return err
		}
	}
}

func (c *child) deliverReply(vm *quickjs.VM) error {
	var reply Reply
	if err := c.replies.Decode(&reply); err != nil {
		return err
	}
	c.unanswered--
	_, err := vm.Call("bridgeReply", reply.ID, string(reply.Kind), reply.Text, hasLongDigits(reply.Text), reply.More, reply.Status)
	return err
}

// hasLongDigits spares most answers the slower parse that keeps an integer's digits.
func hasLongDigits(text string) bool {
	const safeDigits = 15
	run := 0
	for i := range len(text) {
		run++
		if text[i] < '0' || text[i] > '9' {
			run = 0
		}
		if run > safeDigits {
			return true
		}
	}
	return false
}

// post takes a message from the prelude, as its fields in order.
func (c *child) post(args []any) (any, error) {
	message := Message{
		Kind:   Kind(argument[string](args, 0)),
		Number: argument[int](args, 1),
		Name:   argument[string](args, 2),
		Text:   argument[string](args, 3),
		Walk:   argument[int](args, 4),
		Unset:  argument[string](args, 5),
	}
	if len(message.Text)+len(message.Name)+len(message.Unset) > MaxMessage {
		return nil, fmt.Errorf("a value that leaves a script is limited to %d MiB", MaxMessage>>20)
	}
	switch message.Kind {
	case Call, Items:
		c.unanswered++
	case Log:
		if c.logged > maxLog {
			return nil, nil
		}
		c.logged += len(message.Text) + 1
		if c.logged > maxLog {
			message.Text = clip.Bytes(message.Text, maxLog) + fmt.Sprintf("\n(The log stops at its limit of %d KiB.)", maxLog>>10)
		}
	default:
		c.ending = message
		return nil, nil
	}
	return nil, c.messages.Encode(message)
}

// argument returns the zero value for one that is missing or of another type.
func argument[T string | int](args []any, i int) T {
	var value T
	if i < len(args) {
		value, _ = args[i].(T)
	}
	return value
}
