// Package statscmd has the commands for statistics on any table.
package statscmd

import "github.com/faceband/faceband/command"

// Family lists the commands.
var Family = command.Family{
	Name:     "stats",
	Short:    "Statistics on any table, with APA sentences",
	Commands: []command.Command{ANOVA, TTest, Correlate, Reliability, DPrime, Power},
}
