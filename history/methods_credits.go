package history

// work is a publication that a method comes from.
type work struct{ citation, reference string }

var (
	andrews = work{
		citation: "Andrews et al., 2023",
		reference: "Andrews, T. J., Rogers, D., Mileva, M., Watson, D. M., Wang, A., & Burton, A. M. (2023). " +
			"A narrow band of image dimensions is critical for face recognition. Vision Research, 108297.",
	}
	bazarevsky = work{
		citation: "Bazarevsky et al., 2019",
		reference: "Bazarevsky, V., Kartynnik, Y., Vakunov, A., Raveendran, K., & Grundmann, M. (2019). " +
			"BlazeFace: Sub-millisecond neural face detection on mobile GPUs. arXiv:1907.05047.",
	}
	grishchenko = work{
		citation: "Grishchenko et al., 2020",
		reference: "Grishchenko, I., Ablavatski, A., Kartynnik, Y., Raveendran, K., & Grundmann, M. (2020). " +
			"Attention Mesh: High-fidelity face mesh prediction in real-time. arXiv:2006.10962.",
	}
	he = work{
		citation: "He et al., 2013",
		reference: "He, K., Sun, J., & Tang, X. (2013). Guided image filtering. " +
			"IEEE Transactions on Pattern Analysis and Machine Intelligence, 35(6), 1397–1409.",
	}
	huang = work{
		citation: "Huang et al., 2007",
		reference: "Huang, G. B., Ramesh, M., Berg, T., & Learned-Miller, E. (2007). Labeled Faces in the Wild: A database for studying " +
			"face recognition in unconstrained environments. Technical Report 07-49, University of Massachusetts, Amherst.",
	}
	rowland = work{
		citation: "Rowland & Perrett, 1995",
		reference: "Rowland, D. A., & Perrett, D. I. (1995). Manipulating facial appearance through shape and color. " +
			"IEEE Computer Graphics and Applications, 15(5), 70–76.",
	}
	schwaninger = work{
		citation: "Schwaninger et al., 2004",
		reference: "Schwaninger, A., Wallraven, C., & Bülthoff, H. H. (2004). " +
			"Computational modeling of face recognition based on psychophysical experiments. Swiss Journal of Psychology.",
	}
	tiddeman = work{
		citation: "Tiddeman et al., 2001",
		reference: "Tiddeman, B., Burt, M., & Perrett, D. (2001). Prototyping and transforming facial textures for perception research. " +
			"IEEE Computer Graphics and Applications, 21, 42–50.",
	}
	willenbockel = work{
		citation: "Willenbockel et al., 2010",
		reference: "Willenbockel, V., Sadr, J., Fiset, D., Horne, G. O., Gosselin, F., & Tanaka, J. W. (2010). " +
			"Controlling low-level image properties: The SHINE toolbox. Behavior Research Methods, 42(3), 671–684.",
	}
	young = work{
		citation: "Young et al., 1987",
		reference: "Young, A. W., Hellawell, D., & Hay, D. C. (1987). Configurational information in face perception. " +
			"Perception, 16(6), 747–759.",
	}
)
