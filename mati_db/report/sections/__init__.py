"""One module per section of the page. Each has a function `section`."""
