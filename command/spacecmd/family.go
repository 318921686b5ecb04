// Package spacecmd has the commands that fit, show and use a face space.
package spacecmd

import "github.com/faceband/faceband/command"

// Family lists the commands.
var Family = command.Family{
	Name:     "space",
	Short:    "Fit, show and use a face space",
	Commands: []command.Command{Fit, Show, Project, Axis, Draw},
}
