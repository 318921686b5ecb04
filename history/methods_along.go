package history

// sayAlong words a transform along a trait's axis.
func sayAlong(s *stage) string {
	s.omit("axis")
	text := "each face was moved along an axis of “" + s.choice("along") + "”" + given(" by %s SD", s.levels("sd", "")) +
		", in shape and in the texture of its skin (cf. " + s.cite(rowland) + ")."
	text += given(" The axis came from a ridge regression on the scores of %s photos in a principal-component space "+
		"(cross-validated r = %s), and its unit was the SD of those photos along it.", s.levels("axis_photos", ""), s.choice("axis_r"))
	return text + theSpace(s) +
		given(" The faces' places along the axes of %s were held constant.", s.choice("controls")) +
		given(" The direction of movement left out any change in %s.", s.choice("steady"))
}
