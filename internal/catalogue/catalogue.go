// Package catalogue lists the commands, for the front ends that offer them all.
package catalogue

import (
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/command/landmarkscmd"
	"github.com/faceband/faceband/command/makecmd"
	"github.com/faceband/faceband/command/replicatecmd"
	"github.com/faceband/faceband/command/routescmd"
	"github.com/faceband/faceband/command/spacecmd"
	"github.com/faceband/faceband/command/statscmd"
	"github.com/faceband/faceband/command/studycmd"
	"github.com/faceband/faceband/command/taskcmd"
)

// Families are in the order in which a user meets them.
var Families = []command.Family{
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
func Commands() []command.Command {
	var all []command.Command
	for _, family := range Families {
		all = append(all, family.Commands...)
	}
	return all
}
