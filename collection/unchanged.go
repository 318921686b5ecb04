package collection

import (
	"fmt"
	"os"
)

// CheckUnchanged refuses a collection whose table was replaced or edited since it was read. Its rows may then be of other
// pictures than those that were read.
func (c *Collection) CheckUnchanged() error {
	if c.tableState == nil {
		return nil
	}
	now, err := os.Stat(c.TablePath)
	if err != nil || !now.ModTime().Equal(c.tableState.ModTime()) || now.Size() != c.tableState.Size() {
		return fmt.Errorf("%s changed while it was in use; run this command again", c.TablePath)
	}
	return nil
}
