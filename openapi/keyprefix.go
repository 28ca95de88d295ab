package openapi

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/logosmcp/logos-mcp/openapi/words"
)

// The ways in which descriptions give a prefix. Q stands for a quote, W for the
// prefix, and K for one of the two that are known without quotes.
var prefixPhrases = []string{
	`(?:prefix(?:ed)?|prepend(?:ed)?|preceded)(?: [\w ]{0,20}?(?:with|by|is))?(?: the)?(?: word| string| keyword)?:? (?:QW ?Q|K(?:\W*$|[.,]| and| followed))`,
	`(?:start|begin)\w* with QK ?Q`,
	`\bK [<{]`,
	`QW ?Q,? (?:prefix|followed by|\[space\]|and a space)`,
	`\bK prefix`,
	`Authorization ?: ?Q?W (?:[<{\[$]|\S*[\d_]|\.\.\.|…)`,
	`Authorization ?: ?Q?K \S`,
	`(?:Q|: |^)W [<{][\w -]*(?:key|token|secret|jwt)`,
	`(?:^|format:? |form:? |as:? |use:? |send:? |e\.g\.,? |example:? )K (?:[<{\[$]|\S*[\d_])`,
	`QK [^\s"'` + "`" + `]+Q`,
}

var prefixPattern = sync.OnceValue(func() *regexp.Regexp {
	spell := strings.NewReplacer(`\W`, `\W`, "Q", "(?:[\"'`“”‘’*]+)", "W", `([a-z][\w-]*)`, "K", "(bearer|token)")
	return regexp.MustCompile("(?i)" + spell.Replace(strings.Join(prefixPhrases, "|")))
})

// Some descriptions name a prefix only to warn against it.
var noPrefixPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(without|no|not|never|don't)( (a|an|any|the|add|use|include|need|be|require))* (\W?(bearer|token)\b\W* )?(prefix|prepend)|\b(without|no|not)( (a|the|word))* \W?bearer\b`)
})

// keyPrefix returns the word that an API key in Authorization needs before it, or ""
// if neither the scheme's description nor its name gives one.
func keyPrefix(name, description string) string {
	description = strings.Join(strings.Fields(description), " ")
	if description != "" && noPrefixPattern().MatchString(description) {
		return ""
	}
	described := describedPrefix(description)
	if described != "" {
		return described
	}
	nameWords := words.Split(strings.ToLower(strings.Join(words.Split(name), " ")))
	if slices.Contains(nameWords, "bearer") || strings.HasPrefix(strings.ToLower(name), "bearer") {
		return "Bearer"
	}
	// Most names with "token" in them, such as authToken, only say what the key is.
	isTokenScheme := slices.Contains([]string{"token", "tokenauth", "tokenauthentication", "tokenauthorization", "authorizationheadertoken"}, strings.Join(nameWords, ""))
	if isTokenScheme {
		return "Token"
	}
	return ""
}

func describedPrefix(description string) string {
	if description == "" {
		return ""
	}
	if strings.Contains(description, "Token token=") {
		return "Token token="
	}
	for _, match := range prefixPattern().FindAllStringSubmatch(description, -1) {
		prefix := strings.Join(match[1:], "")
		if isPrefix(prefix) {
			return prefix
		}
	}
	if strings.Contains(strings.ToLower(description), "bearer") {
		return "Bearer"
	}
	return ""
}

// isPrefix tells an authentication scheme from the start of a key, such as "sk_",
// and from a word of the sentence.
func isPrefix(word string) bool {
	if strings.EqualFold(word, "bearer") || strings.EqualFold(word, "token") || strings.EqualFold(word, "apikey") {
		return true
	}
	isCapitalised := word[0] >= 'A' && word[0] <= 'Z'
	isOfSentence := slices.Contains(strings.Fields("authorization use enter send pass format example your the see"), strings.ToLower(word))
	return isCapitalised && !isOfSentence && !strings.Contains(word, "_") && !strings.HasSuffix(word, "-")
}
