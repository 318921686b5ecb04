package replicatecmd

import (
	"cmp"
	"math"
	"slices"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/pick"
	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/stats"
)

// person is one person's different pictures, by their places in the collection. Those without a flag come first, and
// among those the ones that face the camera most, since both papers used such faces.
type person []int

// sample is people in an order that follows from the seed, so that its first few are a random choice.
type sample []person

// newSample takes each picture for a person where nobody is named.
func newSample(c *collection.Collection, seed uint64) sample {
	first := c.FirstCopies()
	var all sample
	for _, photos := range c.People() {
		different := slices.DeleteFunc(slices.Clone(photos), func(i int) bool { return first[i] != i })
		slices.SortStableFunc(different, func(a, b int) int { return cmp.Compare(awkwardness(&c.Photos[a]), awkwardness(&c.Photos[b])) })
		if len(different) > 0 {
			all = append(all, different)
		}
	}
	return pick.At(all, stats.Random(seed, "sample", 0).Perm(len(all)))
}

// awkwardness is the degrees by which a head is turned, and more than any turn for a photo with a flag.
func awkwardness(p *collection.Photo) float64 {
	const flagged = 180
	degrees := math.Abs(p.Pose.Yaw)
	if math.IsNaN(degrees) {
		degrees = 0
	}
	if p.Status == collection.Flagged {
		degrees += flagged
	}
	return degrees
}

// named is the sample without those who have no name.
func (r *replication) named() sample {
	return slices.DeleteFunc(slices.Clone(r.sample), func(p person) bool { return r.photos.Photos[p[0]].Person == "" })
}

// with keeps the people who have at least so many pictures.
func (s sample) with(pictures int) sample {
	return slices.DeleteFunc(slices.Clone(s), func(p person) bool { return len(p) < pictures })
}

func (s sample) first(people int) sample { return s[:min(people, len(s))] }

// each keeps each person's first few pictures.
func (s sample) each(pictures int) sample {
	var fewer sample
	for _, p := range s {
		fewer = append(fewer, p[:min(pictures, len(p))])
	}
	return fewer
}

func (s sample) places() []int { return slices.Concat(s...) }

func (s sample) String() string {
	return prose.Count(len(s.places()), "photo") + " of " + prose.Count(len(s), "person")
}

// only is the user's options, narrowed to a sample. Its photos keep their names, rows and landmark files.
func (r *replication) only(s sample) collection.Options {
	options := r.options.Options
	options.Where = nil
	for _, i := range s.places() {
		options.Where = append(options.Where, "photo="+r.photos.Photos[i].Name)
	}
	return options
}

// needPeople is nil if there are enough people. which describes them, as in "named people with two photos".
func (r *replication) needPeople(s sample, least int, which string) *obstacle {
	switch {
	case r.groupsCaution != "":
		return untestable("The folders hold groups. Say who is who in a photos.csv, with the columns photo and person.")
	case len(s) < least:
		return untestable("It takes %d %s, and these photos have %d.", least, which, len(s))
	}
	return nil
}
