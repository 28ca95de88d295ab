// Package tree is a JSON tree that keeps key order and digits, and that splits
// a container into its members only when someone looks inside. It also has the
// one syntax for paths into JSON.
package tree

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// Kind is a node's JSON type.
type Kind byte

// The kinds. Missing is that of a nil node.
const (
	Missing Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// A Node is a JSON value. Reading is safe for concurrent use and on a nil
// node, so look-ups can be chained.
type Node struct {
	raw    string
	opened atomic.Pointer[contents]
}

// A Member is an object's entry or, with no Key, an array's item.
type Member struct {
	Key   string
	Value *Node
}

type contents struct {
	members []Member
	index   map[string]int
}

// indexFrom is the size from which a map beats scanning the keys.
const indexFrom = 24

// Raw wraps JSON text that is known to be valid and has no leading space.
func Raw(json string) *Node { return &Node{raw: json} }

// Text returns a string node.
func Text(s string) *Node { return Raw(Quote(s)) }

// NewObject returns an empty object.
func NewObject() *Node { return Raw("{}") }

// NewArray returns an array of the items.
func NewArray(items ...*Node) *Node {
	n := Raw("[]")
	for _, item := range items {
		n.Append(item)
	}
	return n
}

// Kind returns the node's JSON type.
func (n *Node) Kind() Kind {
	if n == nil {
		return Missing
	}
	switch n.raw[0] {
	case '{':
		return Object
	case '[':
		return Array
	case '"':
		return String
	case 't', 'f':
		return Bool
	case 'n':
		return Null
	}
	return Number
}

func (n *Node) open() *contents {
	if c := n.opened.Load(); c != nil {
		return c
	}
	c := &contents{}
	gjson.Parse(n.raw).ForEach(func(key, value gjson.Result) bool {
		c.members = append(c.members, Member{key.Str, Raw(value.Raw)})
		return true
	})
	if n.Kind() == Object {
		c.reindex()
	}
	// One copy wins, so that a node's address can stand for its identity.
	n.opened.CompareAndSwap(nil, c)
	return n.opened.Load()
}

func (c *contents) reindex() {
	c.index = nil
	if len(c.members) < indexFrom {
		return
	}
	c.index = make(map[string]int, len(c.members))
	for i, m := range c.members {
		c.index[m.Key] = i
	}
}

// find returns the last member with the key, as JSON parsers do, or -1.
func (c *contents) find(key string) int {
	if c.index != nil {
		if i, ok := c.index[key]; ok {
			return i
		}
		return -1
	}
	i := len(c.members) - 1
	for i >= 0 && c.members[i].Key != key {
		i--
	}
	return i
}

// MayHold is false if the text is nowhere in the node. It opens nothing.
func (n *Node) MayHold(text string) bool {
	return n.Kind() >= Array && (n.opened.Load() != nil || strings.Contains(n.raw, text))
}

// Members returns an object's entries in order, and nil for any other node.
func (n *Node) Members() []Member {
	if n.Kind() != Object {
		return nil
	}
	return n.open().members
}

// Items returns an array's items, and nil for any other node.
func (n *Node) Items() []Member {
	if n.Kind() != Array {
		return nil
	}
	return n.open().members
}

// Get follows the keys through nested objects.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		if n.Kind() != Object {
			return nil
		}
		c := n.open()
		i := c.find(key)
		if i < 0 {
			return nil
		}
		n = c.members[i].Value
	}
	return n
}

// Str returns a string's text or a number's or boolean's spelling, since YAML
// authors leave off quotes. It is empty for any other node.
func (n *Node) Str() string {
	switch n.Kind() {
	case String:
		return gjson.Parse(n.raw).Str
	case Number, Bool:
		return n.raw
	}
	return ""
}

// Plain returns a string's text, and any other value's JSON. It is empty for
// null and for a nil node.
func (n *Node) Plain() string {
	if n.Kind() >= Array {
		return n.String()
	}
	return n.Str()
}

// Strings returns the text of an array's items, or of a lone string.
func (n *Node) Strings() []string {
	if n.Kind() == String {
		return []string{n.Str()}
	}
	var all []string
	for _, item := range n.Items() {
		all = append(all, item.Value.Str())
	}
	return all
}

// True reports whether the node is true, or a word that YAML 1.1 reads so.
func (n *Node) True() bool {
	s := n.Str()
	return strings.EqualFold(s, "true") || strings.EqualFold(s, "yes") || strings.EqualFold(s, "on")
}

// Set adds or replaces an object's member and returns the object. A nil value
// changes nothing.
func (n *Node) Set(key string, value *Node) *Node {
	if value == nil || n.Kind() != Object {
		return n
	}
	c := n.open()
	if i := c.find(key); i >= 0 {
		c.members[i].Value = value
		return n
	}
	c.members = append(c.members, Member{key, value})
	if c.index != nil {
		c.index[key] = len(c.members) - 1
	} else {
		c.reindex()
	}
	return n
}

// Ensure returns the object under the key, adding one if there is none.
func (n *Node) Ensure(key string) *Node {
	if n.Get(key).Kind() != Object {
		n.Set(key, NewObject())
	}
	return n.Get(key)
}

// Append adds an item to an array.
func (n *Node) Append(item *Node) {
	c := n.open()
	c.members = append(c.members, Member{Value: item})
}

// Delete removes the members or items for which drop is true.
func (n *Node) Delete(drop func(Member) bool) {
	if n.Kind() < Array {
		return
	}
	c := n.open()
	c.members = slices.DeleteFunc(slices.Clone(c.members), drop)
	if n.Kind() == Object {
		c.reindex()
	}
}

// Remove deletes an object's members by key.
func (n *Node) Remove(keys ...string) {
	n.Delete(func(m Member) bool { return slices.Contains(keys, m.Key) })
}

// Become replaces the node's value wherever the node is held.
func (n *Node) Become(other *Node) {
	n.raw = other.raw
	n.opened.Store(other.opened.Load())
}

// Clone returns a copy that shares nothing changeable.
func (n *Node) Clone() *Node {
	if n == nil {
		return nil
	}
	if n.opened.Load() == nil {
		return Raw(n.raw)
	}
	return Raw(string(n.JSON()))
}

// JSON returns the node as compact JSON, or nil for a nil node.
func (n *Node) JSON() []byte {
	if n == nil {
		return nil
	}
	return n.appendTo(nil, appendCompact)
}

// String returns the node's JSON. What was never opened stays as it is spelt,
// so a value passes through byte for byte.
func (n *Node) String() string {
	if n == nil {
		return ""
	}
	if n.opened.Load() == nil {
		return n.raw
	}
	return string(n.appendTo(nil, appendVerbatim))
}

func appendVerbatim(b []byte, raw string) []byte { return append(b, raw...) }

func appendCompact(b []byte, raw string) []byte {
	b, _ = jsontext.AppendFormat(b, raw, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return b
}

func (n *Node) appendTo(b []byte, appendUnopened func([]byte, string) []byte) []byte {
	if n.Kind() < Array {
		return append(b, n.raw...)
	}
	c := n.opened.Load()
	if c == nil {
		return appendUnopened(b, n.raw)
	}
	b = append(b, n.raw[0])
	for i, m := range c.members {
		if i > 0 {
			b = append(b, ',')
		}
		if n.Kind() == Object {
			b, _ = jsontext.AppendQuote(b, m.Key)
			b = append(b, ':')
		}
		b = m.Value.appendTo(b, appendUnopened)
	}
	if n.Kind() == Object {
		return append(b, '}')
	}
	return append(b, ']')
}
