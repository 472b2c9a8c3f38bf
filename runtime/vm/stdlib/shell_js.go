package stdlib

import (
	"errors"
	"os/exec"

	"nimlab/runtime/vm/fault"
)

func shellCommand(string) *exec.Cmd {
	panic(fault.Raised{Err: errors.New("a browser cannot run other programs; os.execute and io.popen need the nimlab program")})
}
