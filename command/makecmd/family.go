// Package makecmd has the commands that make stimuli.
package makecmd

import "github.com/faceband/faceband/command"

// Family lists the commands.
var Family = command.Family{
	Name:     "make",
	Short:    "Make stimuli; the output of one command is PHOTOS for the next",
	Commands: []command.Command{},
}
