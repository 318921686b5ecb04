package faceband_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/catalogue"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/workbench"
)

const module = "github.com/faceband/faceband"

// source is a Go file of the product, without its tests and tools.
type source struct {
	*ast.File
	name string
	dir  string
}

func sources(t *testing.T) []source {
	var all []source
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := name != "." && name[0] == '.'
		if entry.IsDir() && (name == "tools" || strings.HasPrefix(name, "internal/test") || hidden) {
			return fs.SkipDir
		}
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		all = append(all, source{File: file, name: name, dir: path.Dir(name)})
		return err
	})
	if err != nil || len(all) == 0 {
		t.Fatalf("read %d files: %v", len(all), err)
	}
	return all
}

func (s source) imports() []string {
	var paths []string
	for _, spec := range s.Imports {
		paths = append(paths, strings.Trim(spec.Path.Value, `"`))
	}
	return paths
}

func (s source) isFrontEnd() bool {
	return slices.Contains([]string{"cmd/faceband", "internal/cli", "internal/workbench"}, s.dir)
}

var (
	tableRow   = regexp.MustCompile("(?m)^\\| (`[^|]+) \\|")
	backquoted = regexp.MustCompile("`([^`]+)`")
)

// rows gives each package its row in the first table of ARCHITECTURE.md, counted from the top.
func rows(t *testing.T) map[string]int {
	text := string(testenv.Must(os.ReadFile("ARCHITECTURE.md"))(t))
	_, text, _ = strings.Cut(text, "## The tree")
	text, _, _ = strings.Cut(text, "\n## ")
	rowOf := map[string]int{}
	for row, cell := range tableRow.FindAllStringSubmatch(text, -1) {
		for _, name := range backquoted.FindAllStringSubmatch(cell[1], -1) {
			rowOf[name[1]] = row
		}
	}
	return rowOf
}

func TestImportsRunOnlyDownTheTableOfPackages(t *testing.T) {
	t.Parallel()
	rowOf := rows(t)
	for dir := range rowOf {
		testenv.Must(os.Stat(dir))(t)
	}
	for _, file := range sources(t) {
		row, listed := rowOf[file.dir]
		if !listed {
			t.Errorf("ARCHITECTURE.md lacks %s", file.dir)
		}
		for _, imported := range file.imports() {
			if rest, ours := strings.CutPrefix(imported, module); ours && rowOf[path.Join(".", rest)] <= row {
				t.Errorf("%s imports %s, which is not below it", file.name, imported)
			}
			printsOrParses := imported == "flag" || imported == "log" || strings.Contains(imported, "spf13")
			if imported == "C" || printsOrParses && !file.isFrontEnd() {
				t.Errorf("%s imports %s", file.name, imported)
			}
		}
	}
}

var (
	flagName   = regexp.MustCompile(`(^|[ (])(--[a-z]+|-o\b)`)
	optionName = regexp.MustCompile(`\{([a-z][a-z-]*)( [^{}]+)?\}`)
)

// eachText visits a file's string literals, apart from a command's examples.
func (s source) eachText(visit func(text string)) {
	ast.Inspect(s.File, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.KeyValueExpr:
			key, isName := node.Key.(*ast.Ident)
			return !isName || key.Name != "Examples"
		case *ast.BasicLit:
			if text, err := strconv.Unquote(node.Value); err == nil {
				visit(text)
			}
		}
		return true
	})
}

// A message may advise a whole command line, which starts with the program's name.
func TestMessagesNameOptionsThatExistAndNoFlags(t *testing.T) {
	t.Parallel()
	declared := map[string]bool{"participant": true} // that one is replaced in a task's redirect
	for _, c := range append(catalogue.Commands(), workbench.Open) {
		for _, o := range c.Declaration().Options {
			declared[o.Name] = true
		}
	}
	for _, file := range sources(t) {
		if file.isFrontEnd() || strings.HasSuffix(file.name, "task/phrases.go") { // participants' texts have blanks of their own
			continue
		}
		file.eachText(func(text string) {
			beforeAdvice, _, _ := strings.Cut(text, "faceband ")
			if flagName.MatchString(beforeAdvice) {
				t.Errorf("%s names a flag in %q", file.name, text)
			}
			for _, name := range optionName.FindAllStringSubmatch(text, -1) {
				if !declared[name[1]] && strings.Contains(text, " ") && !strings.HasPrefix(text, "GET ") {
					t.Errorf("%s names no option in %q", file.name, name[0])
				}
			}
		})
	}
}

func TestNoPublicSignatureExposesAnInternalType(t *testing.T) {
	t.Parallel()
	for _, file := range sources(t) {
		if strings.HasPrefix(file.dir, "internal/") {
			continue
		}
		internal := map[string]bool{}
		for _, imported := range file.imports() {
			internal[path.Base(imported)] = strings.HasPrefix(imported, module+"/internal/")
		}
		ast.FileExports(file.File)
		for _, declaration := range file.Decls {
			ast.Inspect(signatureOf(declaration), func(node ast.Node) bool {
				switch node := node.(type) {
				case *ast.ValueSpec:
					node.Values = nil // only its type shows
				case *ast.SelectorExpr:
					if owner, isName := node.X.(*ast.Ident); isName && internal[owner.Name] {
						t.Errorf("%s exposes %s.%s", file.name, owner.Name, node.Sel.Name)
					}
				}
				return true
			})
		}
	}
}

// signatureOf is the part of an exported declaration that go doc shows.
func signatureOf(declaration ast.Decl) ast.Node {
	function, isFunction := declaration.(*ast.FuncDecl)
	if !isFunction {
		return declaration
	}
	if function.Recv != nil && !ast.IsExported(strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*")) {
		return &ast.EmptyStmt{}
	}
	return function.Type
}

func TestTheRootHasAFunctionForEachCommand(t *testing.T) {
	t.Parallel()
	functions := map[string]bool{}
	for _, file := range sources(t) {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && file.dir == "." {
				functions[strings.ToLower(function.Name.Name)] = true
			}
		}
	}
	functions["taskreview"] = functions["taskserve"] // with ReviewOnly
	functions["run"] = functions["runrecipe"]        // Run is the options that all share
	for _, c := range catalogue.Commands() {
		if name := c.About().Name; !functions[strings.ReplaceAll(name, " ", "")] {
			t.Errorf("%s has no function", name)
		}
	}
}
