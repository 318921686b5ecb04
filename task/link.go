package task

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// unnamedPrefix starts the ids that are given out. No link can have one, so nobody can take over such a session.
const unnamedPrefix = "#"

func tidyID(id string) string { return norm.NFC.String(strings.TrimSpace(id)) }

// checkLink takes what a participant's link says. Either part may be empty.
func (t *Task) checkLink(id, group string) error {
	switch {
	case id == "" && t.NeedsID():
		return errIDMissing
	case !validID(id):
		return errIDInvalid
	case group != "" && !t.hasGroup(group):
		return errGroupUnknown
	}
	return nil
}

// hasGroup takes the empty name only in a task without groups.
func (t *Task) hasGroup(group string) bool {
	groups := Groups.In(t.Settings)
	return slices.Contains(groups, group) || len(groups) == 0 && group == ""
}

// NeedsID holds also where the id is passed on at the end, since the other site would not know one that was given out here.
func (t *Task) NeedsID() bool {
	return RequireID.In(t.Settings) || t.idPlaceholder().MatchString(Redirect.In(t.Settings))
}

// validID refuses, among others, a placeholder that a recruiting site has not filled in.
func validID(id string) bool {
	return len(id) <= 200 &&
		!strings.HasPrefix(id, unnamedPrefix) &&
		!strings.ContainsAny(id, "{}%") &&
		!strings.ContainsFunc(id, unicode.IsControl)
}

// idPlaceholder matches {participant} or the id's parameter in braces, in any case, and also as a browser's address bar spells it.
func (t *Task) idPlaceholder() *regexp.Regexp {
	parameter := regexp.QuoteMeta(IDParameter.In(t.Settings))
	return regexp.MustCompile(`(?i)(\{|%7B)(participant|` + parameter + `)(\}|%7D)`)
}

// RedirectFor is where a participant goes at the end, or empty. An id that was given out here is not passed on.
func (t *Task) RedirectFor(p *Participant) string {
	id := p.ID
	if strings.HasPrefix(id, unnamedPrefix) {
		id = ""
	}
	return strings.Join(t.RedirectAroundID(), url.QueryEscape(id))
}

// RedirectAroundID cuts the redirect at each place where the id goes.
func (t *Task) RedirectAroundID() []string {
	return t.idPlaceholder().Split(Redirect.In(t.Settings), -1)
}
