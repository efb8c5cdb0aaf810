"""What the table shows: the data that the browser is sent, its script and style, and the drawn cards."""
