// Package catalogue lists the commands, for the front ends that offer them all.
package catalogue

import (
	"slices"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/command/landmarkscmd"
	"github.com/faceband/faceband/command/makecmd"
	"github.com/faceband/faceband/command/recipecmd"
	"github.com/faceband/faceband/command/replicatecmd"
	"github.com/faceband/faceband/command/routescmd"
	"github.com/faceband/faceband/command/spacecmd"
	"github.com/faceband/faceband/command/statscmd"
	"github.com/faceband/faceband/command/studycmd"
	"github.com/faceband/faceband/command/taskcmd"
)

// Families are in the order in which a user meets them.
var Families = append(slices.Clip(working), Recipes.Family())

// Recipes writes and runs recipes, whose steps are the other commands.
var Recipes = recipecmd.NewBook(commandsOf(working))

var working = []command.Family{
	studycmd.Family,
	replicatecmd.Family,
	landmarkscmd.Family,
	spacecmd.Family,
	makecmd.Family,
	routescmd.Family,
	taskcmd.Family,
	statscmd.Family,
}

// Commands lists those of every family.
func Commands() []command.Command { return commandsOf(Families) }

func commandsOf(families []command.Family) []command.Command {
	var all []command.Command
	for _, family := range families {
		all = append(all, family.Commands...)
	}
	return all
}
