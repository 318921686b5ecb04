package task_test

import (
	"fmt"
	"log"

	"github.com/faceband/faceband/task"
)

func ExampleOpen() {
	t, err := task.Open("../testdata/format1/task")
	fmt.Println(t.Kind.About().Name, t.Lists(), err)
	// Output: match 1 <nil>
}

func ExampleTask_Results() {
	t, err := task.Open("../testdata/format1/task-naming")
	if err != nil {
		log.Fatal(err)
	}
	results, err := t.Results(task.ResponsesFile)
	if err != nil {
		log.Fatal(err)
	}
	first := results.Rows()[0]
	for c, cell := range first.Cells {
		fmt.Printf("%s in %s: accuracy %.2f, d′ %.2f\n", first.Participant.ID, t.Conditions[c], cell.Accuracy(), cell.DPrime())
	}
	// Output:
	// s1 in blurred0: accuracy 1.00, d′ 1.64
	// s1 in blurred3: accuracy 0.00, d′ 0.29
}
