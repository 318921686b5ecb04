package landmark

// FileName names the file for some points. It has the layout in it where the points alone would not be known for it,
// as after scrambling.
func (l *Layout) FileName(stem string, points Set, format Format) string {
	if l.IsBuiltIn() && !l.Fits(points) {
		stem += "." + l.Name
	}
	return stem + "." + format.Name
}

// Template is the content of a .tem file with some points and the layout's lines, and that file's name.
func (l *Layout) Template(stem string, points Set) (name string, content []byte) {
	tem := Formats[0]
	return l.FileName(stem, points, tem), tem.Encode(File{Points: points, Lines: l.Lines})
}
