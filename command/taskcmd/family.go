// Package taskcmd has the commands that make, serve, simulate, analyse and export tasks, and import their results.
package taskcmd

import "github.com/faceband/faceband/command"

// Family lists the commands.
var Family = command.Family{
	Name:     "task",
	Short:    "Run experiments in a browser, and analyse them",
	Commands: []command.Command{New, Try, Serve, Review, Simulate, Analyse, Export, Import},
}
