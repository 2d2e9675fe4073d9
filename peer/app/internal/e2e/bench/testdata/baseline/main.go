// The least that a Go program in a page can be.
package main

import "syscall/js"

func main() {
	js.Global().Set("started", true)
	select {}
}
