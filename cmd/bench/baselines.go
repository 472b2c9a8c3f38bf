package main

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"math/big"
	"os"
	"os/exec"
	"strconv"
)

// modulus shortens a huge answer, so that printing it is not what is timed.
const modulus = 1_000_000_007

// goBaselines run as this same program, each in a process of its own.
var goBaselines = map[string]func(args []string){"fusc": fuscBitByBit, "ping": ping, "pong": pong}

func count(args []string) int {
	n, err := strconv.Atoi(args[0])
	if err != nil {
		log.Fatal(err)
	}
	return n
}

func fuscBitByBit(args []string) {
	n := new(big.Int).Exp(big.NewInt(3), big.NewInt(int64(count(args))), nil)
	a, b := big.NewInt(1), big.NewInt(0)
	for i := range n.BitLen() {
		if n.Bit(i) == 1 {
			b.Add(b, a)
		} else {
			a.Add(a, b)
		}
	}
	fmt.Println(b.Mod(b, big.NewInt(modulus)))
}

const messageBytes = 32

// ping sends short messages to a child, and waits for each to come back.
func ping(args []string) {
	child := exec.Command(os.Args[0], "pong")
	to, err := child.StdinPipe()
	from, err2 := child.StdoutPipe()
	err = cmp.Or(err, err2, child.Start())
	message := make([]byte, messageBytes)
	for left := count(args); left > 0 && err == nil; left-- {
		_, err = to.Write(message)
		if err == nil {
			_, err = io.ReadFull(from, message)
		}
	}
	if err != nil || to.Close() != nil || child.Wait() != nil {
		log.Fatal("the round trips failed: ", err)
	}
}

func pong([]string) {
	for message := make([]byte, messageBytes); ; {
		if _, err := io.ReadFull(os.Stdin, message); err != nil {
			return
		}
		if _, err := os.Stdout.Write(message); err != nil {
			log.Fatal(err)
		}
	}
}
