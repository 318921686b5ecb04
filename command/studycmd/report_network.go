package studycmd

import (
	"fmt"
	"slices"

	"github.com/faceband/faceband/internal/prose"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/study"
)

func (n *networkResult) name() string {
	switch {
	case n.features != "":
		return "the features in " + n.features
	case n.file != "":
		return "the network " + n.file
	}
	return "the built-in identity network"
}

func (n *networkResult) layerNames() []string {
	var names []string
	for _, layer := range n.layers {
		names = append(names, layer.name)
	}
	return names
}

func (n *networkResult) finding() string {
	target := n.targetLayer()
	text := fmt.Sprintf("With %s, d′ is %s in the layer “%s”", n.name(), dPrime(target.estimate), target.name)
	if n.target > 0 {
		first := n.layers[0]
		text += fmt.Sprintf(", and %s in the layer “%s”", dPrime(first.estimate), first.name)
	}
	return text + "."
}

func (n *networkResult) cautions() []string {
	var cautions []string
	for _, layer := range n.layers {
		if layer.missing > 0 {
			cautions = append(cautions, fmt.Sprintf("The layer %s has no correlation for %s, which are left out: "+
				"some photos' values there are missing or all equal.", layer.name, prose.Count(layer.missing, "pair")))
		}
	}
	return cautions
}

func (r *results) networkSection(section *report.Section) {
	n := r.network
	section.Text("In each layer of %s, two photos are compared by correlating their activations.", n.name())
	if r.judge != nil {
		caption := fmt.Sprintf("As figure 4B of Andrews et al. (2023). Shading: %s.", r.intervalLabel())
		section.Chart("layers", "Sensitivity to identity, layer by layer", caption, n.sensitivityFigure())
	}
	var matrices []*report.Matrix
	for _, layer := range n.layers {
		if layer.matrix != nil {
			matrices = append(matrices, layer.matrix)
		}
	}
	if len(matrices) > 0 {
		figure := report.Matrices(min(4, max(2, len(matrices))), matrices...)
		caption := "As figure 4A. Lighter is more alike, on each layer's own scale. Each person's photos lie together."
		section.Chart("layer_similarity", "How alike each pair of photos is, layer by layer", caption, figure)
	}
	if len(n.crops) > 0 {
		const perRow = 6
		caption := "Some of its inputs, before the mean and scale were applied. They should look like the pictures that it was trained on."
		section.Sheet("crops", "What the network saw", caption, func() report.Sheet {
			return slices.Collect(slices.Chunk(n.crops, perRow))
		})
	}
}

func (n *networkResult) sensitivityFigure() report.Figure {
	var estimates []study.Estimate
	for _, layer := range n.layers {
		estimates = append(estimates, layer.estimate)
	}
	line := estimateSeries(estimates)
	line.Colour = style.Green
	line.Dots = true
	return report.Row(report.Lines{LegendBelow: true, YLabel: sensitivityLabel, Series: []report.Series{line}, Names: n.layerNames()})
}

func (n *networkResult) methods() string {
	var text string
	switch {
	case n.features != "":
		text = "We took " + n.name() + "."
	case n.file != "":
		text = "We ran " + n.name() + ". " + n.input
	default:
		text = "We ran dlib's face recognition ResNet (29 convolutions, 128 outputs). " + n.input
	}
	return text + fmt.Sprintf(" In each of %s, the similarity of two photos was the Pearson correlation of their flattened activations. "+
		"The layer “%s” stood for the whole network.", prose.Count(len(n.layers), "layer"), n.targetLayer().name)
}
