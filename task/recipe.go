package task

import (
	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/stimulus"
)

// Recipe is the options from which a task is built. Each kind reads only its own.
type Recipe struct {
	command.Run
	Kind string `arg:"KIND" required:"true" help:"the kind of task"`
	collection.Options

	By []string `only:"kind=naming,match" role:"column" unit:"columns" main:"true" help:"the columns that make the conditions: naming crosses them (default: condition), and match draws its pairs within each"`

	Check    string `only:"kind=naming" role:"photos" main:"true" help:"other photos of the same people, for the familiarity check"`
	NoTyping bool   `only:"kind=naming" help:"ask only whether a face is familiar"`

	Pairs int    `only:"kind=match" unit:"number" range:"[2, 2500]" main:"true" help:"the trials in each condition, half of them same (default: up to 90, with no photo twice)"`
	Foils string `only:"kind=match" choices:"alike,random" unit:"way" help:"how different people are paired (default: alike, to the identity network)"`
	List  string `only:"kind=match" role:"file" excludes:"pairs,by,foils" help:"a table of your own trials, with photo_a, photo_b and perhaps condition"`

	Conditions []string  `only:"kind=oldnew" unit:"names" default:"scrambled,blurred,scrambled_blurred" main:"true" help:"how the test pictures are altered"`
	Blur       []float64 `only:"kind=oldnew" unit:"sigmas" range:"(0, 64]" default:"6" help:"the blur in pixels of a 256-pixel picture, a condition each"`
	Targets    int       `only:"kind=oldnew" unit:"number" range:"[1, inf)" default:"10" help:"how many people are learnt"`
	Within     bool      `only:"kind=oldnew" help:"show each participant every condition"`
	Groups     []string  `only:"kind=oldnew" unit:"names" help:"groups of participants, such as unfamiliar,familiar"`
	SamePhoto  bool      `only:"kind=oldnew" help:"test with the photo that was studied"`
}

// Choices implements option.Chooser.
func (Recipe) Choices() map[string][]string {
	var conditions []string
	for _, alteration := range stimulus.Alterations {
		conditions = append(conditions, alteration.Name)
	}
	return map[string][]string{"kind": kindNames(), "conditions": conditions}
}
