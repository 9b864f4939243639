"""Keys and clicks, made reliable under any layout and on any hand."""
