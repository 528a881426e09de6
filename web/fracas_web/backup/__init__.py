"""One file that holds all that the browser keeps."""
