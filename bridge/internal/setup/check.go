package setup

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// check refuses an entry that the client would not read as it was meant.
func (c client) check(e Entry) error {
	if err := checkName(e.Name); err != nil {
		return err
	}
	if c.noUnderscore && strings.Contains(e.Name, "_") {
		return fmt.Errorf("%s misreads _ in a server's name: use %q", c.title, strings.ReplaceAll(e.Name, "_", "-"))
	}
	if (e.Command == "") == (e.URL == "") {
		return errors.New("a server needs either a command or a URL")
	}
	if e.URL != "" {
		if err := checkRemote(e); err != nil {
			return err
		}
		return c.checkLiteral(e.URL)
	}
	if err := checkVariables(e.Secrets...); err != nil {
		return err
	}
	return c.checkLiteral(append([]string{e.Command}, e.Args...)...)
}

func checkName(name string) error {
	if !regexp.MustCompile(`^[\w-]{1,64}$`).MatchString(name) {
		return fmt.Errorf("the name %q must be 1 to 64 ASCII letters, digits, - or _", name)
	}
	return nil
}

// checkRemote does not quote the URL, which may hold a password.
func checkRemote(e Entry) error {
	u, err := url.Parse(e.URL)
	switch {
	case err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https"):
		return errors.New("the server's URL must have the form http://HOST/PATH or https://HOST/PATH")
	case u.User != nil:
		return errors.New("the server's URL holds a user name or password, which would be written to the file: pass a token in a variable")
	case e.TokenVar != "":
		return checkVariables(e.TokenVar)
	}
	return nil
}

// checkVariables does not quote a bad name, which may be the secret itself.
func checkVariables(names ...string) error {
	valid := regexp.MustCompile(`^[A-Za-z_]\w*$`)
	for _, name := range names {
		if !valid.MatchString(name) {
			return errors.New("give a secret by the name of its variable (letters, digits and _), not by its value")
		}
	}
	return nil
}

// checkLiteral refuses text that the client would expand: none of them has an escape.
func (c client) checkLiteral(texts ...string) error {
	if err := checkText(texts); err != nil || c.expands == "" {
		return err
	}
	reference := regexp.MustCompile(c.expands)
	for _, text := range texts {
		if found := reference.FindString(text); found != "" {
			return fmt.Errorf("%s would expand the %s in %q and has no escape for it: rename the file, write $ as %%24 in a URL, or put a command in a script", c.title, found, text)
		}
	}
	return nil
}

func checkText(texts []string) error {
	for _, text := range texts {
		if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			return fmt.Errorf("%q holds a control character or is not UTF-8", text)
		}
	}
	return nil
}
