package routescmd

import (
	"cmp"
	"context"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
	"github.com/faceband/faceband/stats"
	"github.com/faceband/faceband/stimulus"
	"github.com/faceband/faceband/study"
)

const maxPeople = 1000

// readPeople finds what is learnt of each person and what they are tested with, and draws the splits.
func (e *experiment) readPeople(ctx context.Context) error {
	o := e.options
	c, err := o.openPeople(ctx)
	if err != nil {
		return err
	}
	e.photos = c
	conditions := conditionsOf(c, e.isTask)
	e.given = o.AsIs && conditions.hasBothKinds()
	if e.given && len(conditions.unalteredLabels) > 1 {
		e.Note("The conditions %s all count as intact, since the pictures' history shows no alteration that the others lack.",
			prose.List(conditions.unalteredLabels))
	}
	if e.given {
		err = e.takeFinished(ctx, conditions.byPhoto)
	} else {
		err = e.takeLessons(ctx)
	}
	if err != nil {
		return err
	}

	n := len(e.people)
	switch {
	case n < 2*o.Targets:
		return option.Errorf("%d targets and as many distractors need %d people, and %d are usable; add people, or lower {targets}",
			o.Targets, 2*o.Targets, n)
	case n > maxPeople:
		return option.Errorf("%s is over the limit of %s; choose some with {where}", prose.Count(n, "person"), prose.Number(maxPeople))
	}
	e.splits = study.NewOldNew(n, o.Targets, o.Splits, o.Seed)
	e.arrangement = stimulus.Arrange(stats.Random(o.Seed, "arrangement", 0), 1)[0]
	e.human = groupHuman(e.humanRows, conditions.ofHumanLabel)
	return nil
}

// takeLessons learns some of each person's photos, and keeps one to make the conditions from.
func (e *experiment) takeLessons(ctx context.Context) error {
	o, c := e.options, e.photos
	inputs, err := o.readWithParts(ctx, c)
	if err != nil {
		return err
	}
	if _, err := c.TakePrints(ctx, o.Pool, c.Usable()); err != nil {
		return err
	}
	learn, err := inView(c, "learn", o.Learn)
	if err != nil {
		return err
	}
	probe, err := inView(c, "probe", o.Probe)
	if err != nil {
		return err
	}
	for _, lesson := range c.Lessons(collection.LessonRule{Learn: learn, Probe: probe, SamePhoto: o.SamePhoto}) {
		if lesson.SamePicture {
			e.samePhoto++
		}
		e.people = append(e.people, person{
			unit:   featuresAt(inputs, lesson.Learnt),
			learnt: inputs[lesson.Learnt[0]],
			probe:  inputs[lesson.Probe],
		})
	}
	return nil
}

// takeFinished takes stimuli that have their conditions already. conditionOf has each photo's.
func (e *experiment) takeFinished(ctx context.Context, conditionOf []string) error {
	o, c := e.options, e.photos
	if o.Blur != nil || o.Learn != "" || o.Probe != "" {
		return option.Usagef("{blur}, {learn} and {probe} do not apply to stimuli that have their conditions already")
	}
	o.SamePhoto, o.Soft = false, 0 // so that run.json does not claim them
	inputs, err := o.read(ctx, c)
	if err != nil {
		return err
	}
	names := table.SortedLevels(pick.At(conditionOf, c.Usable()))
	unfair := false
	for _, photos := range c.People() {
		set := chooseFinished(c, photos, conditionOf)
		if len(set.probes) < len(names) || len(set.learnt) == 0 {
			skipAll(c, photos, "its person lacks one of the conditions "+prose.List(names))
			continue
		}
		p := person{unit: featuresAt(inputs, set.learnt), learnt: inputs[set.learnt[0]], finished: map[string]input{}}
		for name, i := range set.probes {
			p.finished[name] = inputs[i]
		}
		e.people = append(e.people, p)
		unfair = unfair || set.favoursIntact(c)
	}
	if unfair {
		names = slices.DeleteFunc(names, func(name string) bool { return name == intact })
		e.Note("There is no intact result: the only intact pictures are the learnt ones, " +
			"and the other conditions are made from other photos.")
	}
	for _, name := range names {
		e.conditions = append(e.conditions, conditionResult{name: name})
	}
	return nil
}

// finishedSet is one person's finished stimuli, by their places in the collection.
type finishedSet struct {
	learnt []int
	// probes has one for each condition.
	probes map[string]int
}

// chooseFinished learns the intact pictures, apart from any that a task shows only at test. The probe of a condition is
// its first picture, and one that a task shows for study only if there is no other.
func chooseFinished(c *collection.Collection, photos []int, conditionOf []string) finishedSet {
	set := finishedSet{probes: map[string]int{}}
	for _, i := range slices.Backward(photos) {
		phase := c.Cell(i, "phase")
		if _, taken := set.probes[conditionOf[i]]; !taken || phase != "study" {
			set.probes[conditionOf[i]] = i
		}
		if conditionOf[i] == intact && phase != "test" {
			set.learnt = append(set.learnt, i)
		}
	}
	return set
}

// favoursIntact reports whether the intact probe is a learnt picture, while another probe is of a different photo.
func (s finishedSet) favoursIntact(c *collection.Collection) bool {
	if !slices.Contains(s.learnt, s.probes[intact]) {
		return false
	}
	origin := func(i int) string { return cmp.Or(c.Cell(i, "source"), c.Cell(i, "original")) }
	for _, i := range s.probes {
		if origin(i) != origin(s.probes[intact]) {
			return true
		}
	}
	return false
}
