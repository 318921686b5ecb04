// Package studycmd has the study of a set of photos, with its tables and report.
//
// study.go has the order of the work. The files named report_*.go only read its results.
package studycmd

import "github.com/faceband/faceband/command"

// Family lists the commands.
var Family = command.Family{
	Commands: []command.Command{Demo, Study, Layers},
}
