// Package harness starts what an end-to-end test needs: the roundtable command
// and browsers. Package inprocess adds peers in the test's own process.
// All of it ends with the test. A function here fails the test when something
// goes wrong, and skips it when the machine lacks a program.
//
//	server := harness.StartServer(t)
//	browser, link := harness.StartChromium(t), server.Link("hall")
//	ann, bob := browser.Join(link, "Ann"), browser.Join(link, "Bob")
//	harness.ExpectKeysMove(t, ann, bob)
//
// Only tests may import it.
package harness
