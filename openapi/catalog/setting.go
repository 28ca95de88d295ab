package catalog

import (
	"errors"
	"fmt"
	"strings"
)

// A Setting is something that whoever runs the bridge can change. The library's
// errors carry one where it would help, and do not say how it is set: that is a
// field in one program and a flag in another.
type Setting string

// The settings that errors point to.
const (
	SetBaseURL        Setting = "base URL"
	SetCredential     Setting = "credential"
	SetSecretHeader   Setting = "secret header"
	SetTokenURL       Setting = "token URL"
	SetScheme         Setting = "scheme"
	SetKeyPrefix      Setting = "key prefix"
	SetClientSecret   Setting = "client secret"
	SetRefreshToken   Setting = "refresh token"
	SetLogin          Setting = "login"
	SetLoginURL       Setting = "login URL"
	SetTokenStore     Setting = "token store"
	SetCertificates   Setting = "certificates"
	SetAuthority      Setting = "authority"
	SetPin            Setting = "pin"
	SetPinOrAuthority Setting = "pin or authority"
	SetFiles          Setting = "files"
	SetConfirm        Setting = "confirm"
	SetInclude        Setting = "include"
	SetExclude        Setting = "exclude"
	SetOverlay        Setting = "overlay"
	SetForwardHeaders Setting = "forward headers"
	SetCallers        Setting = "callers"
	SetAllowHosts     Setting = "allow hosts"
	SetAllowOrigins   Setting = "allow origins"
)

// A SettingError is an error that a change of Setting would mend.
type SettingError struct {
	Setting Setting
	Err     error
}

func (e *SettingError) Error() string { return e.Err.Error() }
func (e *SettingError) Unwrap() error { return e.Err }

// Errorf returns a SettingError for this setting.
func (s Setting) Errorf(format string, args ...any) error {
	return &SettingError{Setting: s, Err: fmt.Errorf(format, args...)}
}

// Hints holds, for each setting, a sentence on how a program's user changes it.
type Hints map[Setting]string

// For returns the hint for the setting that an error points to, or "".
func (h Hints) For(err error) string {
	if e, ok := errors.AsType[*SettingError](err); ok {
		return h[e.Setting]
	}
	return ""
}

// Explain returns an error's message, followed by its hint if it has one.
func (h Hints) Explain(err error) string {
	hint := h.For(err)
	if hint == "" {
		return err.Error()
	}
	return strings.TrimSuffix(err.Error(), ".") + ". " + hint
}
