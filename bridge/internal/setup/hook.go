package setup

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// hookTimeout leaves a second beyond the hook's own limit.
const hookTimeout = 5 * time.Second

// AddHook plans to make e.Command with e.Args a SessionStart hook of Claude Code, in place of
// the one added earlier under e.Name. The other fields of e are not used.
func AddHook(t Target, e Entry) (Change, error) {
	doc, err := openHooks(t)
	if err != nil {
		return Change{}, err
	}
	if e.Command == "" {
		return Change{}, errors.New("a hook needs a command")
	}
	words := append([]string{e.Command}, e.Args...)
	if err := errors.Join(checkName(e.Name), checkText(words)); err != nil {
		return Change{}, err
	}
	edit := func(d *document) {
		at := sessionStart.to(len(get[array](d, sessionStart)), "hooks", 0)
		if ours := findHooks(d, e.Name); len(ours) > 0 {
			at = ours[0]
		}
		d.set(at.to("type"), "command")
		d.set(at.to("command"), shellLine(words)+hookMark(e.Name))
		raiseTimeout(d, at.to("timeout"), time.Second, 0, hookTimeout)
	}
	return doc.plan(edit, doc.preview(edit))
}

// RemoveHook plans to delete the hook added under name. If there is none, the change is empty.
func RemoveHook(t Target, name string) (Change, error) {
	doc, err := openHooks(t)
	if err != nil {
		return Change{}, err
	}
	edit := func(d *document) {
		for _, at := range slices.Backward(findHooks(d, name)) {
			list := at.parent()
			if len(get[array](d, list)) == 1 {
				at = list.parent() // The group has no other hook.
			}
			d.remove(at)
		}
	}
	return doc.planRemoval(edit, "the SessionStart hook of "+name)
}

// HookCommand returns the command line of the hook added under name, or "" if none can be found.
func HookCommand(t Target, name string) string {
	doc, err := openHooks(t)
	if err != nil {
		return ""
	}
	ours := findHooks(doc, name)
	if len(ours) == 0 {
		return ""
	}
	return get[string](doc, ours[0].to("command"))
}

var sessionStart = keyPath{"hooks", "SessionStart"}

func openHooks(t Target) (*document, error) {
	if t.Client != "claude" {
		return nil, fmt.Errorf("the session-start hook is for claude, not %s", t.Client)
	}
	return open(t, location{".claude/settings.json", "settings.json", movable("CLAUDE_CONFIG_DIR", ".claude")}, jsonFormat{})
}

// hookMark is the shell comment by which a hook is found again: hooks have no name of their own.
func hookMark(name string) string { return " # logos-mcp:" + name }

func findHooks(d *document, name string) (found []keyPath) {
	for group := range get[array](d, sessionStart) {
		list := sessionStart.to(group, "hooks")
		for i := range get[array](d, list) {
			if strings.HasSuffix(get[string](d, list.to(i, "command")), hookMark(name)) {
				found = append(found, list.to(i))
			}
		}
	}
	return found
}

// shellLine quotes words for a POSIX shell. It also parts $ from {, because Claude Code
// fills in placeholders such as ${CLAUDE_PROJECT_DIR} without regard to quotes.
func shellLine(words []string) string {
	plain := regexp.MustCompile(`^(-[\w-]+=)?[\w/.,:@+-]+$`)
	escape := strings.NewReplacer(`'`, `'\''`, `${`, `$''{`)
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plain.MatchString(word) {
			quoted[i] = "'" + escape.Replace(word) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
