package harness

// StockGames has their titles, in the order of the page's list.
var StockGames = []string{"Castle", "Builder", "Treasure", "Blobs", "Contagion", "Football", "Quips"}
