"""New labels, written into a copy of the user's own file so that a diff shows only them."""
