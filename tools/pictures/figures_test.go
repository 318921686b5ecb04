package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/command/makecmd"
	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
)

func TestTheManualShowsEveryCommand(t *testing.T) {
	t.Parallel()
	manual := testcli.In(t, testenv.Root(t)).File("docs/stimuli.md")
	for _, c := range makecmd.Family.Commands {
		name := strings.TrimPrefix(c.About().Name, "make ")
		runsIt := func(line string) bool { return strings.HasPrefix(line, name+" ") }
		shown := slices.ContainsFunc(figures, func(f figure) bool {
			return slices.ContainsFunc(f.commands, runsIt) && strings.Contains(manual, "(images/make/"+f.name+".jpg)")
		})
		if !shown {
			t.Errorf("docs/stimuli.md has no picture of make %s", name)
		}
	}
}
