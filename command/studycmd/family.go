// Package studycmd has the study of a set of photos, with its tables and report.
package studycmd

import "github.com/faceband/faceband/command"

// Family lists the commands.
var Family = command.Family{
	Commands: []command.Command{},
}
