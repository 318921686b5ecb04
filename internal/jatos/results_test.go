package jatos

import (
	"strings"
	"testing"
)

const (
	startLine  = `{"faceband":1,"design":"d","token":"t","time":5,"start":{"arrival":{"id":"ann"},"seat":3,"plan":"p"}}` + "\n"
	firstLine  = `{"faceband":1,"design":"d","token":"t","time":6,"response":{"trial":0,"number":2}}` + "\n"
	secondLine = `{"faceband":1,"design":"d","token":"t","time":7,"response":{"trial":0,"number":5}}` + "\n"
)

func TestATrialThatWasAnsweredTwiceKeepsItsFirstResponse(t *testing.T) {
	t.Parallel()
	for _, text := range []string{startLine + firstLine + secondLine, secondLine + firstLine[:40] + firstLine + startLine} {
		results := NewResults("d")
		if _, _, err := results.addText([]byte(text)); err != nil {
			t.Fatal(err)
		}
		sessions, _ := results.Sessions()
		if len(sessions) != 1 || sessions[0].Seat != 3 || len(sessions[0].Responses) != 1 || sessions[0].Responses[0].Number != 2 {
			t.Errorf("%q gave %+v", text, sessions)
		}
	}
}

func FuzzResults(f *testing.F) {
	f.Add(startLine + firstLine + secondLine[:50])
	f.Fuzz(func(t *testing.T, text string) {
		results := NewResults("d")
		whole, broken, err := results.addText([]byte(text))
		sessions, startless := results.Sessions()
		if err == nil && (whole+broken != strings.Count(text, string(lineStart)) || len(sessions)+startless > whole) {
			t.Errorf("%d whole lines and %d broken ones gave %d sessions", whole, broken, len(sessions)+startless)
		}
	})
}
