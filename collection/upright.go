package collection

// UpsideDown reports whether a located photo shows its face upside down. The points tell, whoever turned the picture.
// Those of a scrambled face cannot, so there its history does.
func (c *Collection) UpsideDown(i int) bool {
	p := &c.Photos[i]
	if p.History.Scrambled() {
		return p.History.Inverted()
	}
	return c.Layout.UpsideDown(p.Points)
}

// FlagIfUpsideDown is for analyses that align each face, and so cannot show an effect of inversion.
func (c *Collection) FlagIfUpsideDown(i int) {
	if c.UpsideDown(i) {
		c.Photos[i].Flag("the face is upside down, and was turned upright to be analysed")
	}
}
