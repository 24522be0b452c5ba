"""Charts drawn with matplotlib, and the colours that maps share with them."""
