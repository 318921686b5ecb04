// Package routescmd has the commands of the two-route model, with their tables and reports.
package routescmd

import "github.com/faceband/faceband/command"

// Family lists the commands.
var Family = command.Family{
	Name:     "routes",
	Short:    "The component and configural routes of Schwaninger et al. (2004)",
	Commands: []command.Command{Match, OldNew, Views},
}
