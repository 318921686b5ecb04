package judgement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/raw"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/option"
)

// Together is two of a trial's three photos, by their places.
type Together struct {
	A, B int
	// Value is 1 if the third was chosen as the odd one out, and otherwise 0.
	Value float64
}

// LeftTogether turns the choice of one of three photos, from 0, into a judgement of each pair.
func LeftTogether(chosen int) [3]Together {
	pairs := [3]Together{{A: 1, B: 2}, {A: 2, B: 0}, {A: 0, B: 1}}
	pairs[chosen].Value = 1
	return pairs
}

// triplet is an odd-one-out trial. What its response means is settled once all files are read.
type triplet struct {
	session  *session
	photos   [3]int32
	response string
	where    string
}

func (d *Data) readTriplets(s *raw.Sheet, trials []shownTrial) error {
	sessionOf, err := d.participants(s)
	if err != nil {
		return err
	}
	for _, shown := range trials {
		own, err := sessionOf(shown.row)
		if err != nil {
			return err
		}
		t := triplet{session: own, response: shown.response, where: s.Where(shown.row)}
		for k, name := range shown.photos {
			t.photos[k] = int32(d.photo(s.Table, shown.row.Line, name))
		}
		d.triplets = append(d.triplets, t)
	}
	return d.setKind(s.Table, OddOneOut)
}

// settleTriplets takes a response as one of the keys, or else as the name of the chosen photo.
func (d *Data) settleTriplets() error {
	if d.triplets == nil {
		return nil
	}
	keys := d.options.ChoiceKeys
	if keys == nil {
		keys = d.likelyKeys()
	}
	var unknown []triplet
	for _, t := range d.triplets {
		chosen := slices.IndexFunc(keys, func(key string) bool { return table.ValueKey(key) == table.ValueKey(t.response) })
		if chosen < 0 {
			chosen = d.named(t)
		}
		if chosen < 0 {
			unknown = append(unknown, t)
			continue
		}
		for _, pair := range LeftTogether(chosen) {
			d.add(t.session, trial{a: t.photos[pair.A], b: t.photos[pair.B], value: float32(pair.Value)})
		}
	}
	if 2*len(unknown) > len(d.triplets) {
		return d.unknownKeys(unknown)
	}
	for _, t := range unknown {
		d.Skipped = append(d.Skipped, fmt.Sprintf("%s: the response %q is none of the three photos", t.where, t.response))
	}
	return nil
}

// named returns the place of the photo that the response names, or -1.
func (d *Data) named(t triplet) int {
	bare := func(name string) string {
		name = name[strings.LastIndexAny(name, `/\`)+1:]
		return table.Key(pictureExtension.ReplaceAllString(name, ""))
	}
	chosen := -1
	for k, photo := range t.photos {
		if table.Key(d.Photos[photo]) == table.Key(t.response) {
			return k
		}
		if bare(d.Photos[photo]) == bare(t.response) {
			if chosen >= 0 {
				return -1
			}
			chosen = k
		}
	}
	return chosen
}

// likelyKeys are the usual keys of which all three were used. Then nobody need guess whether they count
// from 0 or from 1, and a choice between two photos beside a target is not taken for one among three.
func (d *Data) likelyKeys() []string {
	used := map[string]bool{}
	allNamed := true
	for _, t := range d.triplets {
		used[table.ValueKey(t.response)] = true
		allNamed = allNamed && d.named(t) >= 0
	}
	var fitting [][]string
	for _, keys := range [][]string{{"0", "1", "2"}, {"1", "2", "3"}, {"left", "middle", "right"}, {"a", "b", "c"}} {
		if used[keys[0]] && used[keys[1]] && used[keys[2]] {
			fitting = append(fitting, keys)
		}
	}
	if allNamed || len(fitting) != 1 {
		return nil
	}
	return fitting[0]
}

func (d *Data) unknownKeys(unknown []triplet) error {
	var responses []string
	for _, t := range unknown {
		responses = append(responses, t.response)
	}
	listed := prose.List(table.SortedLevels(responses))
	if d.options.ChoiceKeys != nil {
		return option.Errorf("%s has the responses %s, which are not among the {choice-keys}", d.Name, listed)
	}
	return option.Errorf("%s has three photos in a trial, and the responses %s. If these choose the odd one out, "+
		"say which stand for the first, second and third photo, as in {choice-keys 0,1,2} or {choice-keys 1,2,3}", d.Name, listed)
}
