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

	By []string `only:"kind=naming,match,oldnew,rate,categorise,choose" role:"column" unit:"columns" main:"true" help:"the columns that make the conditions: they are crossed (default: condition), but match and a line-up draw their trials within each; one may lie between faces, as it must for oldnew"`

	Repetitions int `only:"kind=match,rate,categorise,choose" unit:"number" range:"[1, 200]" help:"how often each trial comes (default: once, or for ten trials at each level of a curve)"`

	Check    string `only:"kind=naming" role:"photos" main:"true" help:"other photos of the same people, for the familiarity check"`
	NoTyping bool   `only:"kind=naming" help:"ask only whether a face is familiar"`

	Pairs int    `only:"kind=match,rate" unit:"number" range:"[2, 2500]" main:"true" help:"the trials in each condition, half of them same (default: up to 90, with no photo twice); in a rating task, the most pairs whose likeness each participant rates"`
	Foils string `only:"kind=match" choices:"alike,random" unit:"way" help:"how different people are paired (default: alike, to the identity network)"`
	List  string `only:"kind=match" role:"file" excludes:"pairs,by,foils" help:"a table of your own trials, with photo_a, photo_b and perhaps condition"`

	Sequential bool `only:"kind=match" main:"true" help:"show the two pictures one after the other; composites then give the composite task"`

	Conditions []string  `only:"kind=oldnew" unit:"names" default:"scrambled,blurred,scrambled_blurred" main:"true" help:"how the test pictures are altered"`
	Blur       []float64 `only:"kind=oldnew" unit:"sigmas" range:"(0, 64]" default:"6" help:"the blur in pixels of a 256-pixel picture, a condition each"`
	Targets    int       `only:"kind=oldnew" unit:"number" range:"[1, inf)" default:"10" help:"how many people are learnt"`
	Within     bool      `only:"kind=oldnew" help:"show each participant every condition"`
	Groups     []string  `only:"kind=oldnew" unit:"names" help:"groups of participants, such as unfamiliar,familiar"`
	SamePhoto  bool      `only:"kind=oldnew" help:"test with the photo that was studied"`

	Question string `only:"kind=rate,categorise,choose" unit:"text" main:"true" help:"what participants are asked in every trial"`

	Scale int      `only:"kind=rate" unit:"number" range:"[2, 11]" default:"7" main:"true" help:"the highest rating, on a scale from 1"`
	Ends  []string `only:"kind=rate" unit:"texts" main:"true" help:"the words at the scale's two ends (default: Not at all,Very)"`

	Labels []string `only:"kind=categorise" unit:"names" main:"true" help:"the labels to choose from, such as happy,sad"`
	Along  string   `only:"kind=categorise" role:"column" unit:"column" help:"the column of numbers along which a curve is fitted (default: the amount of a morph, transform or caricature)"`
	Answer string   `only:"kind=categorise" role:"column" unit:"column" help:"the column with each picture's right label (default: one that holds only labels)"`

	OddOneOut bool   `only:"kind=choose" excludes:"lineup,paired-by,by" main:"true" help:"show three faces, of which the least like the others is chosen"`
	Lineup    int    `only:"kind=choose" unit:"number" range:"[2, 10]" excludes:"trials,paired-by" main:"true" help:"show a target, and so many faces among which to find them"`
	Absent    bool   `only:"kind=choose" help:"leave the target out of half of the line-ups"`
	PairedBy  string `only:"kind=choose" unit:"column" help:"pair only photos that share their value in a column; none pairs all (default: source, for versions of photos)"`
	Trials    int    `only:"kind=choose" unit:"number" range:"[1, 5000]" help:"the most pairs or triplets for each participant (default: 100)"`
}

// Choices implements option.Chooser.
func (Recipe) Choices() map[string][]string {
	var conditions []string
	for _, alteration := range stimulus.Alterations {
		conditions = append(conditions, alteration.Name)
	}
	return map[string][]string{"kind": kindNames(), "conditions": conditions}
}
