package search

import (
	"slices"
	"strings"
)

// minClause is how many words a clause needs, beside fillers and values.
const minClause = 2

// clausesOf returns the things that a request asks for in turn, as in "close the
// ticket and email its author". It returns nil for a request that asks for one.
func clausesOf(whole *request) []*request {
	all := pieces(whole.tokens)
	if len(all) < 2 {
		return nil
	}
	var clauses []*request
	for _, piece := range all {
		clause := parse(piece)
		if len(clauses) > 0 {
			clause = completed(clause, clauses[len(clauses)-1])
		}
		if len(clauses) == 0 || countTelling(clause.tokens) >= minClause {
			clauses = append(clauses, clause)
		}
	}
	if len(clauses) < 2 {
		return nil
	}
	return clauses
}

// pieces cuts a request at its pauses and conjunctions. A piece that opens with a
// verb's -ing form gets the plain verb, as an order has it.
func pieces(tokens []token) [][]token {
	var all [][]token
	var piece []token
	for _, t := range tokens {
		joins := t.text == "and" || t.text == "then"
		if len(piece) > 0 && (joins || t.afterPause) {
			all = append(all, piece)
			piece = nil
		}
		if joins {
			continue
		}
		infinitive := language().infinitives[t.stem]
		if len(piece) == 0 && len(all) > 0 && infinitive != "" && strings.HasSuffix(t.text, "ing") {
			t.text = infinitive
		}
		piece = append(piece, t)
	}
	return append(all, piece)
}

// completed gives a clause the verb or the noun that it leaves to the one before,
// as "and a shelf" and "then delete it" do.
func completed(clause, before *request) *request {
	switch {
	case clause.verb < 0 && before.verb >= 0 && continuesList(clause, before):
		verb := before.tokens[before.verb]
		return parse(slices.Concat([]token{verb}, clause.tokens))
	case clause.verb >= 0 && clause.head < 0 && before.head >= 0:
		noun := before.tokens[before.head]
		return parse(slices.Concat(clause.tokens, []token{noun}))
	}
	return clause
}

// continuesList reports whether a clause with no verb is one more object of the
// verb before it. After "books by title", "and author" is not.
func continuesList(clause, before *request) bool {
	if len(clause.tokens) == 0 {
		return false
	}
	return is("determiner", clause.tokens[0].text) || before.context == len(before.tokens)
}

// countTelling counts the words that say what a request is about.
func countTelling(tokens []token) int {
	count := 0
	for _, t := range tokens {
		if !t.value && !isFiller(t.text) {
			count++
		}
	}
	return count
}
