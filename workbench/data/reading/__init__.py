"""What the formats share: lines, rows, columns, offsets and splits."""
