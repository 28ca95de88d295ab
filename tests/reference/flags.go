package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
)

const flagsOpening = `# Commands and flags

Every flag below the commands is also a [variable](configuration.md), except ` + "`--pinned`" + `.

## Commands

| Command | Does |
|---|---|
`

var (
	commandLine = regexp.MustCompile(`(?m)^  (\w+) +([A-Z].*)$`)
	usageLine   = regexp.MustCompile(`Usage:\n  logos-mcp (.*?)( \[flags\])?\n`)
	flagLine    = regexp.MustCompile(`(?m)^      (--\S+(?: \S+)?)  +(.*)$`)
	topicBlock  = regexp.MustCompile(`(?m)^(\w.*):\n((?: +-.*\n)+)`)
	// repeatedValue is the end of a usage text that only spells out the flag's value again.
	repeatedValue = regexp.MustCompile(`, as [A-Z]+=[A-Z]+`)
)

// flagsPage lays out what --help prints, so that the page cannot say anything else.
func flagsPage(root string) (string, error) {
	top, err := help(root)
	if err != nil {
		return "", err
	}
	var page strings.Builder
	page.WriteString(flagsOpening)
	for _, command := range commandLine.FindAllStringSubmatch(top, -1) {
		row, err := commandRow(root, command[1], command[2])
		if err != nil {
			return "", err
		}
		page.WriteString(row)
	}
	for _, topic := range topicBlock.FindAllStringSubmatch(top, -1)[1:] {
		fmt.Fprintf(&page, "\n## %s\n\n| Flag | Does |\n|---|---|\n", topic[1])
		for _, flag := range flagLine.FindAllStringSubmatch(topic[2], -1) {
			fmt.Fprintf(&page, "| `%s` | %s |\n", flag[1], cell(repeatedValue.ReplaceAllString(flag[2], "")))
		}
	}
	return page.String(), nil
}

// commandRow describes a command with the flags that it alone takes.
func commandRow(root, name, summary string) (string, error) {
	words := []string{name}
	if name == "hook" {
		words = append(words, "session-start")
	}
	text, err := help(root, words...)
	if err != nil {
		return "", err
	}
	own := topicBlock.FindStringSubmatch(text)[2]
	for _, flag := range flagLine.FindAllStringSubmatch(own, -1) {
		summary += fmt.Sprintf("<br>`%s`: %s", flag[1], flag[2])
	}
	usage := usageLine.FindStringSubmatch(text)[1]
	return fmt.Sprintf("| `%s` | %s |\n", strings.ReplaceAll(usage, "|", `\|`), cell(summary)), nil
}

func cell(text string) string { return strings.NewReplacer("|", `\|`, "*", `\*`).Replace(text) }

func help(root string, words ...string) (string, error) {
	command := exec.Command("go", append(append([]string{"run", "./cmd/logos-mcp"}, words...), "--help")...)
	command.Dir = root
	text, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", command, err, text)
	}
	return string(text), nil
}
