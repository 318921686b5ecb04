package replicatecmd

import (
	"context"
	"slices"
)

// naming is one of the two experiments on naming familiar faces.
type naming struct{ *experiment }

func (r *replication) namingTopic(ctx context.Context) (topic, error) {
	t := topic{
		figure: "Figure 8",
		title:  "naming familiar faces with bands removed",
		text: "In two experiments, 99 and 103 participants named famous faces that were rebuilt without some components of " +
			"shape and texture. Each condition is compared with the face rebuilt from all of them. " +
			"The bands are the paper's by number, and so need not hold the same things in this space.",
	}
	var both []naming
	for _, d := range r.namingDesigns() {
		e, err := r.conduct(ctx, d)
		if err != nil {
			return t, err
		}
		both = append(both, naming{experiment: e})
		t.pictures = append(t.pictures, e.conditionsPicture())
	}
	t.claims = slices.Concat(both[0].firstClaims(), both[1].secondClaims())
	return t, nil
}

// change is a measure without a band, less the measure with none removed.
func (n naming) change(measure, band string) estimate {
	return n.difference(measure, "remove_"+band, "remove_none")
}

func (n naming) helps(band string) []test {
	return []test{
		points.effect("accuracy rises by", n.change("accuracy", band)),
		milliseconds.effect("time falls by", n.change("rt_ms", band).times(-1)),
	}
}

func (n naming) harms(bands ...string) []test {
	var tests []test
	for _, band := range bands {
		tests = append(tests,
			points.effect("without "+band+" accuracy falls by", n.change("accuracy", band).times(-1)),
			milliseconds.effect("time rises by", n.change("rt_ms", band)))
	}
	return tests
}

func (n naming) firstClaims() []claim {
	helps := claim{
		text:      "Removing components 1-4 makes naming more accurate and faster (experiment 1)",
		published: "accuracy t(98) = 2.72, d = 0.27; time t(98) = 5.94, d = 0.60.",
	}
	harms := claim{
		text:      "Removing components 1-8 or 1-12 makes naming less accurate and slower",
		published: "accuracy d = 1.15 and 2.11; time d = 2.66 and 2.86.",
	}
	return []claim{n.judge(helps, n.helps("1-4")...), n.judge(harms, n.harms("1-8", "1-12")...)}
}

func (n naming) secondClaims() []claim {
	helps := claim{
		text:      "Removing components 1-4 makes naming more accurate and faster (experiment 2)",
		published: "accuracy d = 0.18, p = .034; time d = 0.24, p = .009. These p values fit one-sided tests.",
	}
	harms := claim{
		text:      "Removing only components 5-8, or only 9-12, makes naming less accurate and slower",
		published: "accuracy d = 1.29 and 1.27; time d = 2.30 and 2.61.",
	}
	spares := claim{
		text:      "Removing only components 13-16 leaves the accuracy of naming as it is",
		published: "no significant difference in accuracy, d = 0.02; responses were slightly slower, d = 0.40.",
	}
	return []claim{
		n.judge(helps, n.helps("1-4")...),
		n.judge(harms, n.harms("5-8", "9-12")...),
		n.judge(spares, points.none("accuracy changes by", n.change("accuracy", "13-16"))),
	}
}
