package likeness

const (
	// Only pairs whose sketches correlate this well are compared in detail.
	copySketches = 0.85
	// Cropped and recompressed copies are about 0.005 unlike, and other photos from one sitting 0.015 or more.
	copyPrints = 0.012
	// A copy whose face is left with few pixels has lost detail. It may be more unlike, if the rest of the picture agrees too.
	smallCopyPrints = 0.06
	smallCopyWholes = 0.998
)

// Item is what is known of one picture.
type Item struct {
	// Keys are texts that only versions of one picture share, such as a file's hash or an original's name. Any may be empty.
	Keys []string
	// Print may be nil.
	Print *Print
}

// FirstCopies gives each item the place of the first that shows the same picture: one with a key in common, or a copy
// that was resized or saved again.
func FirstCopies(items []Item) []int {
	sets := newSets(len(items))
	seen := map[string]int{}
	var printed []int
	var marks []Mark
	for i, item := range items {
		for _, key := range item.Keys {
			if earlier, known := seen[key]; known && key != "" {
				sets.join(i, earlier)
			}
			seen[key] = i
		}
		if item.Print != nil {
			printed = append(printed, i)
			marks = append(marks, item.Print.Face.Mark())
		}
	}
	for a, i := range printed {
		for b := a + 1; b < len(printed); b++ {
			j := printed[b]
			if marks[a].Near(marks[b]) && sets.first(i) != sets.first(j) && items[i].Print.IsCopy(items[j].Print) {
				sets.join(i, j)
			}
		}
	}
	for i := range sets {
		sets[i] = sets.first(i)
	}
	return sets
}

// IsCopy reports whether two prints are of the same picture.
func (p *Print) IsCopy(other *Print) bool {
	if p.Face.dot(&other.Face) < copySketches {
		return false
	}
	if p.Whole.dot(&other.Whole) >= smallCopyWholes {
		return p.unlike(other) < smallCopyPrints
	}
	return p.unlike(other) < copyPrints
}

// sets has, for each item, an earlier one of its set, or itself if it is the first.
type sets []int

func newSets(n int) sets {
	s := make(sets, n)
	for i := range s {
		s[i] = i
	}
	return s
}

func (s sets) first(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s sets) join(i, j int) {
	i, j = s.first(i), s.first(j)
	s[max(i, j)] = min(i, j)
}
