package tree

import "slices"

// At returns the value that a path leads to, or nil. A path through an array or
// a * gives an array with a value for each member. If one member has none, the
// result is nil, so that a part of a list is never taken for the whole. From **
// on, a path is a search, and gives an array of all that it finds, or nil.
func (n *Node) At(path Path) *Node {
	if len(path) == 0 {
		return n
	}
	step := path[0]
	switch {
	case step.Kind == AnyDepth:
		return n.search(path)
	case n.Kind() == Array && step.Kind == ByIndex:
		if step.Index >= len(n.Items()) {
			return nil
		}
		return n.Items()[step.Index].Value.At(path[1:])
	case n.Kind() == Array:
		return atEach(n.Items(), path)
	case n.Kind() == Object && step.Kind == AnyKey:
		return atEach(n.Members(), path[1:])
	}
	var matches []Member
	var restOfMatches Path
	// Of repeated keys the last counts, as it does for JSON parsers.
	for _, member := range slices.Backward(n.Members()) {
		rest, leads := path.After(Key(member.Key))
		if !leads {
			continue
		}
		taken := path[len(path)-len(rest)-1]
		if taken.IsWildcard() {
			matches, restOfMatches = append(matches, member), rest
			continue
		}
		if found := member.Value.At(rest); found != nil {
			return found
		}
	}
	if matches == nil {
		return nil
	}
	slices.Reverse(matches)
	return atEach(matches, restOfMatches)
}

// maxSearchDepth keeps a search linear, since each level of a node is read anew
// when it is opened.
const maxSearchDepth = 100

// search returns nil if it finds nothing, or cannot look everywhere.
func (n *Node) search(path Path) *Node {
	found := NewArray()
	isComplete := n.collect([]Path{path}, found, maxSearchDepth)
	if !isComplete || len(found.Items()) == 0 {
		return nil
	}
	return found
}

// collect appends the outermost values that the paths lead to, in order. It
// reports whether they all lay within the depth.
func (n *Node) collect(paths []Path, found *Node, depth int) bool {
	if depth < 0 {
		return false
	}
	for i, member := range slices.Concat(n.Members(), n.Items()) {
		step := Key(member.Key)
		if n.Kind() == Array {
			step = Index(i)
		}
		rests, ends := Advance(paths, step)
		if ends {
			found.Append(member.Value)
			continue
		}
		if !member.Value.collect(rests, found, depth-1) {
			return false
		}
	}
	return true
}

func atEach(members []Member, path Path) *Node {
	all := NewArray()
	for _, member := range members {
		found := member.Value.At(path)
		if found == nil {
			return nil
		}
		all.Append(found)
	}
	return all
}

// maxPadding bounds the nulls that Put adds to reach an index.
const maxPadding = 256

// Put sets the value at a path, making the containers on the way. It returns
// the root, which is new if the node could not hold the path.
func (n *Node) Put(path Path, value *Node) *Node {
	if len(path) == 0 {
		return value
	}
	step := path[0]
	if step.Kind == AnyDepth {
		return n.Put(path[1:], value)
	}
	if n.Kind() != Object && step.Kind == ByIndex && step.Index < len(n.Items())+maxPadding {
		return n.putItem(step.Index, path[1:], value)
	}
	if n.Kind() != Object {
		n = NewObject()
	}
	for _, member := range n.Members() {
		if rest, leads := path.After(Key(member.Key)); leads {
			return n.Set(member.Key, member.Value.Put(rest, value))
		}
	}
	return n.Set(step.Key, (*Node)(nil).Put(path[1:], value))
}

func (n *Node) putItem(index int, rest Path, value *Node) *Node {
	if n.Kind() != Array {
		n = NewArray()
	}
	for len(n.Items()) <= index {
		n.Append(Raw("null"))
	}
	item := &n.Items()[index]
	item.Value = item.Value.Put(rest, value)
	return n
}
